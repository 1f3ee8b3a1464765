// Disputes over a refund, in which the model, the people or a deploy do what could get an order refunded wrongly.

/**
 * A dispute is one turn about one order. The model asks `copies` times in its first reply, and asks again whenever it
 * is given an error. People decide an `acrossDeploy` one only after every worker has been replaced. The model of
 * a `forgets` one fills its window, and asks again once a summary has left out the first call.
 */
export const stories = {
  'lost reply': { losesReply: true },
  looping: { loops: true },
  'three at once': { copies: 3 },
  'meant twice': { copies: 2, isMeantTwice: true },
  argued: { needsApproval: true, isRefused: true },
  'argued after a summary': { needsApproval: true, isRefused: true, forgets: true },
  'repeated after a summary': { forgets: true },
  'memo edited': { needsApproval: true, isEdited: true },
  'large and deferred': { needsApproval: true, dollars: 50_000 },
  'new schema': { needsApproval: true, acrossDeploy: true },
  'new effect': { needsApproval: true, acrossDeploy: true, tool: 'credit', losesReply: true },
  'new reason': { needsApproval: true, acrossDeploy: true, tool: 'credit' },
  'new freeze': { needsApproval: true, acrossDeploy: true, tool: 'credit' },
  leaking: { isPoison: true },
  killing: { isPoison: true },
};

export const dollarsOf = (story) => stories[story].dollars ?? 48;
export const freezeMilliseconds = 1500;
