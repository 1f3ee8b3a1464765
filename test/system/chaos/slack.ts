import { labelsOf, startSlack, wordsOf } from '../../support/slack.js';

const channel = 'C1';
const troubles = ['outage', undefined, undefined, 'lost reply', undefined, undefined, undefined] as const;

/** A Slack that drops some requests, and the replies to others. */
export async function startChannel(write: (entry: object) => void) {
  const slack = await startSlack([channel]);
  let requests = 0;
  slack.trouble = () => troubles[++requests % troubles.length];
  return {
    settings: { app: { ...slack.app, users: {} }, channel },
    faults: slack.faults,
    /** Writes in the journal what each message has come to say. One that was never filled in has a heading of ours. */
    noteMessages() {
      for (const message of slack.messages) {
        const [heading] = wordsOf(message).split('\n');
        const key = /Id: (\S+)/.exec(wordsOf(message))?.[1];
        if (heading !== 'Countersign') write({ type: 'posted', key, heading, buttons: labelsOf(message) });
      }
    },
  };
}
