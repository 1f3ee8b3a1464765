import type { Requirement } from '../action.js';
import type { Approval, ApprovalRequest } from '../call.js';
import { quote } from '../errors.js';

/** Whether the approvals meet every requirement of the request. */
export function isSatisfied(request: ApprovalRequest, approvals: readonly Approval[], requester?: string): boolean {
  return request.requirements.every((requirement) => {
    const counted = approvals.filter(
      (approval) => findObjection(request, requirement, approval, requester) === undefined,
    );
    return counted.length >= requirement.quorum;
  });
}

/** Why an approval counts toward none of the request's requirements, or nothing if it counts toward one. */
export function findIneligibility(
  request: ApprovalRequest,
  approval: Approval,
  requester?: string,
): string | undefined {
  const objections = request.requirements.map((requirement) =>
    findObjection(request, requirement, approval, requester),
  );
  return objections.includes(undefined) ? undefined : objections[0];
}

/** Each person counts once, by their latest word. */
export function addApproval(approvals: readonly Approval[], approval: Approval): Approval[] {
  return [...approvals.filter(({ by }) => !isSamePerson(by, approval.by)), approval];
}

/** Ignores what would let one person pass for two: letter case, surrounding space and invisible characters. */
export function isSamePerson(first: string, second: string | undefined): boolean {
  const fold = (name: string): string =>
    name
      .normalize('NFKC')
      .replace(/\p{Cf}/gu, '')
      .trim()
      .toLowerCase();
  return second !== undefined && fold(first) === fold(second);
}

/** The roles of which an approver needs one at this time, or nothing if anyone will do. */
export function rolesAt(
  request: ApprovalRequest,
  requirement: Requirement,
  time: number,
): readonly string[] | undefined {
  const { roles, escalate } = requirement;
  if (roles === undefined || escalate === undefined || time < request.requestedAt + escalate.after) return roles;
  return [...new Set([...roles, ...escalate.roles])];
}

function findObjection(
  request: ApprovalRequest,
  requirement: Requirement,
  approval: Approval,
  requester: string | undefined,
): string | undefined {
  if (requirement.excludeRequester && isSamePerson(approval.by, requester)) {
    return `${quote(approval.by)} asked for this turn, so someone else must approve.`;
  }
  const roles = rolesAt(request, requirement, approval.at);
  if (roles === undefined || roles.some((role) => approval.roles.includes(role))) return undefined;
  return `This needs the role ${roles.map(quote).join(' or ')}, which ${quote(approval.by)} did not present.`;
}
