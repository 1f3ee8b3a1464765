// The promises, restated from docs/guarantees.md and docs/approvals.md. This imports none of the rules, and never
// reads a call's record: it knows what the policy said, what people said, and what the tools did.
import assert from 'node:assert/strict';

export const tick = 60_000;

const person = (by: string) => by.trim().toLowerCase();

export class Referee {
  starts = 0;
  hasActed = false;
  /** Someone said that it did not happen while it still could, so the model may have been misled. */
  isMisreported = false;
  isEdited = false;
  private ruling;
  private approvals = [];
  private denials = [];
  private startsAllowed = 1;
  private isRejected = false;
  private firstAskedAt: number | undefined;
  /** The time set by the one deferral that a call serves, and who may undercut it. */
  private deferral: { until: number; overrideRoles: string[] } | undefined;
  /** The earliest time that the people who last spoke of one would accept. */
  private wishedAt = 0;
  deadline: number | undefined;

  constructor(
    readonly id: string,
    readonly effect: string,
    public input: object,
  ) {}

  /** `ruling` has absolute times. */
  ruled(ruling, now: number): void {
    if (this.ruling?.notAfter < now) this.forget();
    this.ruling = ruling;
    if (ruling.type === 'reject') this.isRejected = true;
    if (ruling.notBefore > now)
      this.deferral ??= { until: ruling.notBefore, overrideRoles: ruling.overrideRoles ?? [] };
    this.firstAskedAt = ruling.type === 'approval' ? (this.firstAskedAt ?? now) : undefined;
    const expiresAt = ruling.expiresIn && now + ruling.expiresIn;
    this.deadline = this.isMet(this.approvals) ? undefined : (this.deadline ?? expiresAt);
  }

  edited(input: object): void {
    this.forget();
    Object.assign(this, { input, isEdited: true, ruling: undefined });
  }

  /** Comes before the decision's own effects, such as an edit. */
  accepted({ verdict, inputHash }, sentAt: number, currentHash: string): void {
    assert(!(sentAt >= this.deadline), 'a decision counted after the deadline');
    assert(inputHash === undefined || inputHash === currentHash, 'a decision about another input counted');
    assert(verdict !== 'approve' || inputHash !== undefined || !this.isEdited, 'an edit was approved unseen');
  }

  heard(decision, sentAt: number): void {
    const { verdict, roles, at, happened, attempt } = decision;
    const word = { ...decision, sentAt };
    const others = (words) => words.filter(({ by }) => person(by) !== person(decision.by));
    if (verdict === 'reject') this.isRejected = true;
    if (verdict === 'approve' && !this.isEligible(word)) return;
    if (verdict === 'approve') this.approvals = [...others(this.approvals), word];
    if (at !== undefined) {
      this.wishedAt = at;
      if (this.deferral?.overrideRoles.some((role) => roles.includes(role)))
        this.deferral.until = Math.min(this.deferral.until, at);
    }
    if (this.isMet(this.approvals)) this.deadline = undefined;
    if (verdict !== 'resolve') return;
    assert.equal(attempt, this.starts, 'a word about an earlier attempt counted');
    if (happened) return;
    this.denials = [...others(this.denials), word];
    if (this.isMet(this.denials)) this.cleared();
  }

  cleared(): void {
    this.startsAllowed = this.starts + 1;
  }

  started(input: object, now: number): void {
    this.denials = [];
    this.starts++;
    assert(this.effect !== 'mutating' || this.starts <= this.startsAllowed, 'a mutating call started twice');
    assert.deepEqual(input, this.input, 'another input ran');
    assert(!this.isRejected, 'a rejected call started');
    assert(this.isMet(this.approvals), 'a call started without its approvals');
    assert(!(now < this.deferral?.until), "a call started before the policy's time");
    assert(now >= this.wishedAt, 'a call started before the time that a person set');
    assert(!(now > this.ruling.notAfter), 'a call started after its window');
  }

  told(result): void {
    if (this.isEdited) assert.match(result.error ?? result.text, /edited/, 'the model was not told of an edit');
    if (this.isMisreported) return;
    if (result.type !== 'error') assert(this.hasActed, 'the model was told of a success that did not happen');
    else if (result.ran === false) assert(!this.hasActed, 'the model was told that a call with an effect did not run');
    else assert(this.starts > 0, 'the model was told that a call may have run, and it never started');
  }

  private forget(): void {
    Object.assign(this, { approvals: [], deferral: undefined, wishedAt: 0 });
  }

  private isMet(words): boolean {
    return (
      this.ruling.type !== 'approval' || words.filter((word) => this.isEligible(word)).length >= this.ruling.quorum
    );
  }

  private isEligible({ by, roles, sentAt }): boolean {
    const { excludeRequester, roles: needed, escalateAfter } = this.ruling;
    if (excludeRequester && person(by) === 'requester') return false;
    const isEscalated = sentAt >= this.firstAskedAt + escalateAfter && roles.includes('lead');
    return needed === undefined || isEscalated || needed.some((role) => roles.includes(role));
  }
}
