# Made from the OpenAPI document by `npx vitest run test/compatibility/api --update`. Do not edit it.
"""The HTTP API's types. Answers keep the API's own keys, and options are spelt as Python's keywords."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any, Literal, NotRequired, TypeAlias, TypedDict

from ._route import Route


class StartTurnSettings(TypedDict):
    temperature: NotRequired[float]
    topP: NotRequired[float]
    maxOutputTokens: NotRequired[int]
    reasoningTokens: NotRequired[int]
    reasoningEffort: NotRequired[Literal["none", "minimal", "low", "medium", "high", "xhigh"]]
    stopSequences: NotRequired[Sequence[str]]
    seed: NotRequired[int]
    providerOptions: NotRequired[dict[str, Any]]


class StartTurnMessageItemText(TypedDict):
    type: Literal["text"]
    text: str


class StartTurnMessageItemFile(TypedDict):
    type: Literal["file"]
    data: str
    """Base64, or a data: URL."""
    mediaType: NotRequired[str]
    """A data: URL brings its own."""
    name: NotRequired[str]


class StartTurnOptions(TypedDict):
    conversation_id: NotRequired[str | None]
    """Continues a conversation. With a tenant's credential, it must exist."""
    conversation_key: NotRequired[str | None]
    """Your own name for a conversation, within its tenant. A new one begins one."""
    turn_id: NotRequired[str | None]
    """Not for a tenant's credential, which sends Idempotency-Key instead."""
    tenant: NotRequired[str | None]
    """A tenant's credential may name only its own."""
    data: NotRequired[Any]
    """For policies and tools, not the model. It needs the delegate or admin scope."""
    requested_by: NotRequired[str | None]
    """Who acts, in place of the credential. It needs the delegate scope."""
    task_queue: NotRequired[str | None]
    """A tenant's credential may name only the server's own."""
    data_of: NotRequired[str | None]
    """A turn whose data this one is given too, in place of data. It needs the same scope."""
    attachments: NotRequired[Sequence[str] | None]
    """Paths on the worker. It needs the admin scope, and no tenant."""
    settings: NotRequired[StartTurnSettings | None]
    """It needs the admin scope, and no tenant."""
    if_busy: NotRequired[Literal["queue", "reject", "interrupt"] | None]
    idempotency_key: NotRequired[str | None]


class StartTurnAnswer(TypedDict):
    id: str
    """Of the turn."""
    conversationId: str


class ListTurnsOptions(TypedDict):
    status: NotRequired[Literal["open", "pending", "queued", "running", "ending", "completed", "failed", "cancelled", "limit"] | None]
    """open stands for every status of a turn that has not ended."""
    agent: NotRequired[str | None]
    tenant: NotRequired[str | None]
    """A tenant's credential may name only its own."""
    conversation_id: NotRequired[str | None]
    limit: NotRequired[int | None]
    after: NotRequired[str | None]


class Usage(TypedDict):
    inputTokens: float
    outputTokens: float
    totalTokens: float
    cacheReadTokens: NotRequired[float]
    cacheWriteTokens: NotRequired[float]
    reasoningTokens: NotRequired[float]
    cost: NotRequired[float]


class TurnSummary(TypedDict):
    id: str
    conversationId: str
    agent: str
    tenant: NotRequired[str]
    requestedBy: NotRequired[str]
    kind: NotRequired[Literal["calls", "undo", "background", "follow-up"]]
    """For a turn that no message began."""
    title: NotRequired[str]
    """The start of its message, or the tools of a turn without a model."""
    status: Literal["pending", "queued", "running", "ending", "completed", "failed", "cancelled", "limit"]
    code: NotRequired[str]
    steps: int
    usage: Usage
    createdAt: str
    endedAt: NotRequired[str]


class SubmitCallOptions(TypedDict):
    conversation_id: NotRequired[str | None]
    """Continues a conversation. With a tenant's credential, it must exist."""
    conversation_key: NotRequired[str | None]
    """Your own name for a conversation, within its tenant. A new one begins one."""
    turn_id: NotRequired[str | None]
    """Not for a tenant's credential, which sends Idempotency-Key instead."""
    tenant: NotRequired[str | None]
    """A tenant's credential may name only its own."""
    data: NotRequired[Any]
    """For policies and tools, not the model. It needs the delegate or admin scope."""
    requested_by: NotRequired[str | None]
    """Who acts, in place of the credential. It needs the delegate scope."""
    task_queue: NotRequired[str | None]
    """A tenant's credential may name only the server's own."""
    input: NotRequired[Any]
    """{} by default."""
    idempotency_key: NotRequired[str | None]


class SubmitCallAnswer(TypedDict):
    id: str
    """Of the turn."""
    conversationId: str


class ListWaitingCallsOptions(TypedDict):
    status: NotRequired[Literal["awaiting-approval", "scheduled", "paused", "awaiting-answer", "in-doubt", "awaiting-callback", "ready"] | None]
    """ready lists the calls that are allowed and have not started, which can still be rejected."""
    agent: NotRequired[str | None]
    tool: NotRequired[str | None]
    turn_id: NotRequired[str | None]
    call_ids: NotRequired[Sequence[str] | None]
    tenant: NotRequired[str | None]
    """A tenant's credential may name only its own."""
    limit: NotRequired[int | None]
    after: NotRequired[str | None]
    mine: NotRequired[bool | None]
    """Only the calls that wait for a word which this credential can give. It needs the decide scope."""


class CallOrigin(TypedDict):
    turnId: str
    callId: str
    rootTurnId: str
    conversationId: str
    agents: list[str]


class CallLocationsItem(TypedDict):
    path: str
    line: NotRequired[int]


class CallPreview(TypedDict):
    text: NotRequired[str]
    diff: NotRequired[str]
    fingerprint: NotRequired[str]


class CallSourcesItemFirst(TypedDict):
    kind: Literal["user", "instructions", "system", "attachment", "result", "caller", "edit"]
    tool: NotRequired[str]
    callId: NotRequired[str]


class CallSourcesItem(TypedDict):
    kind: Literal["user", "instructions", "system", "attachment", "result", "caller", "edit", "nowhere", "unchecked"]
    tool: NotRequired[str]
    callId: NotRequired[str]
    path: str
    isKey: NotRequired[bool]
    """The value is the last key of the path."""
    trusted: bool
    first: NotRequired[CallSourcesItemFirst]
    """For a trusted value: a place that is not trusted, and had it earlier."""
    isElsewhere: NotRequired[bool]
    """A second place had it too, which is not trusted either."""


class CallQuestion(TypedDict):
    text: str
    options: NotRequired[list[str]]
    strict: NotRequired[bool]


class CallRequiresItem(TypedDict):
    roles: NotRequired[list[str]]
    quorum: int
    excludeRequester: NotRequired[bool]


class CallApprovalsItem(TypedDict):
    by: str
    roles: list[str]
    at: str


class CallTally(TypedDict):
    counted: int
    needed: int


class CallSaidSinceMessagesItem(TypedDict):
    text: str
    turnId: NotRequired[str]
    by: NotRequired[str]
    at: NotRequired[str]


class CallSaidSince(TypedDict):
    count: int
    messages: list[CallSaidSinceMessagesItem]


class CallQueuedItem(TypedDict):
    decisionId: str
    verdict: NotRequired[str]
    by: NotRequired[str]


class CallSubAgentsItem(TypedDict):
    agent: str
    turnId: str


class CallDenialsItem(TypedDict):
    by: str
    roles: list[str]
    at: str


class CallMovesItem(TypedDict):
    by: str
    roles: list[str]
    at: str
    runAt: NotRequired[str]


class CallResultTextDisplayLocationsItem(TypedDict):
    path: str
    line: NotRequired[int]


class CallResultTextDisplay(TypedDict):
    title: NotRequired[str]
    locations: NotRequired[list[CallResultTextDisplayLocationsItem]]
    diff: NotRequired[str]


class CallResultTextCut(TypedDict):
    bytes: int
    type: Literal["text", "json", "blocks", "error"]


class CallResultText(TypedDict):
    type: Literal["text"]
    text: str
    notice: NotRequired[str]
    display: NotRequired[CallResultTextDisplay]
    cut: NotRequired[CallResultTextCut]


class CallResultJsonDisplayLocationsItem(TypedDict):
    path: str
    line: NotRequired[int]


class CallResultJsonDisplay(TypedDict):
    title: NotRequired[str]
    locations: NotRequired[list[CallResultJsonDisplayLocationsItem]]
    diff: NotRequired[str]


class CallResultJsonCut(TypedDict):
    bytes: int
    type: Literal["text", "json", "blocks", "error"]


class CallResultJson(TypedDict):
    type: Literal["json"]
    value: Any
    notice: NotRequired[str]
    display: NotRequired[CallResultJsonDisplay]
    cut: NotRequired[CallResultJsonCut]


class CallResultBlocksBlocksItemText(TypedDict):
    type: Literal["text"]
    text: str
    providerData: NotRequired[dict[str, Any]]


class CallResultBlocksBlocksItemFile(TypedDict):
    type: Literal["file"]
    mediaType: str
    data: str
    name: NotRequired[str]


class CallResultBlocksDisplayLocationsItem(TypedDict):
    path: str
    line: NotRequired[int]


class CallResultBlocksDisplay(TypedDict):
    title: NotRequired[str]
    locations: NotRequired[list[CallResultBlocksDisplayLocationsItem]]
    diff: NotRequired[str]


class CallResultBlocksCut(TypedDict):
    bytes: int
    type: Literal["text", "json", "blocks", "error"]


class CallResultBlocks(TypedDict):
    type: Literal["blocks"]
    blocks: list[CallResultBlocksBlocksItemText | CallResultBlocksBlocksItemFile]
    notice: NotRequired[str]
    display: NotRequired[CallResultBlocksDisplay]
    cut: NotRequired[CallResultBlocksCut]


class CallResultErrorDisplayLocationsItem(TypedDict):
    path: str
    line: NotRequired[int]


class CallResultErrorDisplay(TypedDict):
    title: NotRequired[str]
    locations: NotRequired[list[CallResultErrorDisplayLocationsItem]]
    diff: NotRequired[str]


class CallResultErrorCut(TypedDict):
    bytes: int
    type: Literal["text", "json", "blocks", "error"]


class CallResultError(TypedDict):
    type: Literal["error"]
    error: str
    code: str
    ran: bool | Literal["unknown"]
    callId: NotRequired[str]
    notice: NotRequired[str]
    display: NotRequired[CallResultErrorDisplay]
    cut: NotRequired[CallResultErrorCut]


CallResult: TypeAlias = CallResultText | CallResultJson | CallResultBlocks | CallResultError


class Call(TypedDict):
    id: str
    turnId: str
    conversationId: str
    tenant: NotRequired[str]
    agent: str
    parentId: NotRequired[str]
    undoes: NotRequired[str]
    """For an undo: the sub-action that it reverses."""
    undoTurnId: NotRequired[str]
    """The turn that was begun to undo this sub-action, which stands until it is undone."""
    undone: NotRequired[bool]
    madeIn: NotRequired[str]
    """For a call that has moved to the background: the turn that made it."""
    origin: NotRequired[CallOrigin]
    tool: str
    title: str
    kind: NotRequired[Literal["read", "edit", "search", "execute", "fetch", "think", "other"]]
    locations: NotRequired[list[CallLocationsItem]]
    runsIn: NotRequired[Literal["caller"]]
    """Whoever submits a call of it also claims and runs it."""
    effect: Literal["read-only", "idempotent", "mutating"]
    input: Any
    """Exactly what runs."""
    givenInput: Any
    """The input before the tool's schema parsed it. An edit starts from this."""
    inputHash: str
    originalInput: NotRequired[Any]
    editedBy: NotRequired[str]
    preview: NotRequired[CallPreview]
    sources: NotRequired[list[CallSourcesItem]]
    """Where the values of its input came from."""
    status: Literal["awaiting-approval", "scheduled", "paused", "awaiting-answer", "in-doubt", "awaiting-callback", "ready", "running", "completed", "failed", "rejected", "expired", "cancelled"]
    reason: NotRequired[str]
    uncheckedSince: NotRequired[str]
    """Set while the checks before its start cannot be made."""
    question: NotRequired[CallQuestion]
    callback: NotRequired[str]
    """The name of the callback that it waits for."""
    requires: NotRequired[list[CallRequiresItem]]
    approvals: list[CallApprovalsItem]
    tally: NotRequired[CallTally]
    """The approvals that count toward the requirement that lacks the most, and its quorum."""
    saidSince: NotRequired[CallSaidSince]
    """While it waits: the user's messages that are newer than its turn. Only the last 50 are listed."""
    queued: NotRequired[list[CallQueuedItem]]
    """The decisions that are stored and wait for a worker to judge them."""
    subAgents: NotRequired[list[CallSubAgentsItem]]
    denials: NotRequired[list[CallDenialsItem]]
    """Who has said, of a call in doubt, that it did not happen."""
    moves: NotRequired[list[CallMovesItem]]
    """Who wants it to run earlier than it was approved for."""
    createdAt: str
    runAt: NotRequired[str]
    notAfter: NotRequired[str]
    expiresAt: NotRequired[str]
    attempts: int
    result: NotRequired[CallResult]


class GetTurnOptions(TypedDict):
    wait: NotRequired[int | None]
    """Seconds to wait for the turn to end."""


class TurnOrigin(TypedDict):
    turnId: str
    callId: str
    rootTurnId: str
    conversationId: str
    agents: list[str]


class TurnResultPendingItem(TypedDict):
    callId: str
    turnId: str


class TurnResult(TypedDict):
    status: Literal["completed", "failed", "cancelled", "limit"]
    text: str
    output: NotRequired[Any]
    usage: Usage
    error: NotRequired[str]
    code: NotRequired[str]
    pending: NotRequired[list[TurnResultPendingItem]]
    """The calls that moved to the background, and their turns."""


class Turn(TypedDict):
    id: str
    conversationId: str
    agent: str
    tenant: NotRequired[str]
    requestedBy: NotRequired[str]
    taskQueue: str
    message: str
    status: Literal["pending", "queued", "running", "ending", "completed", "failed", "cancelled", "limit"]
    notice: NotRequired[str]
    retryAt: NotRequired[str]
    canRetry: NotRequired[Literal[True]]
    hasData: NotRequired[Literal[True]]
    origin: NotRequired[TurnOrigin]
    steps: int
    usage: Usage
    createdAt: str
    endedAt: NotRequired[str]
    isFollowUp: NotRequired[Literal[True]]
    call: NotRequired[Call]
    """For a turn that was submitted: its call, once a worker has made it."""
    result: NotRequired[TurnResult]


class ListCallsOfTurnOptions(TypedDict):
    limit: NotRequired[int | None]
    after: NotRequired[str | None]
    """The next of the page before."""


class FollowTurnOptions(TypedDict):
    after: NotRequired[str | None]
    """An event's cursor. Last-Event-ID wins over it."""


class TurnEvent(TypedDict):
    cursor: str
    type: Literal["text", "reasoning", "arguments", "reset", "progress", "turn.requested", "turn.queued", "turn.started", "turn.held", "turn.routed", "turn.attached", "turn.ending", "turn.ended", "turn.retried", "turn.orphaned", "turn.revived", "turn.erased", "turn.pruned", "step.completed", "step.failed", "compaction.planned", "compaction.advanced", "compaction.completed", "call.awaiting-approval", "call.scheduled", "call.paused", "call.awaiting-answer", "call.in-doubt", "call.awaiting-callback", "call.ready", "call.running", "call.completed", "call.failed", "call.rejected", "call.expired", "call.cancelled", "call.requested", "call.ruled", "call.approved", "call.edited", "call.moved", "call.reminder", "call.escalated", "call.reconciled", "call.told", "call.conflict", "call.operation", "call.suspended", "call.saved", "call.restated", "call.unchecked", "call.voted", "call.called-back", "call.undoing", "call.undone", "call.backgrounded", "call.adopted", "call.reported", "turn.informed", "turn.hook-failed", "call.offered", "call.unclaimed", "call.wanted", "call.received", "limit.reached", "limit.cleared", "sub-agent.waiting", "sub-agent.continued", "decision.accepted", "decision.refused", "decision.revoked", "decision.forwarded", "conversation.appended", "conversation.imported", "conversation.forked", "conversation.cleared", "conversation.erased", "conversation.operation", "token.created", "token.revoked", "fleet.paused", "fleet.resumed", "fleet.moved", "fleet.released"]
    at: str
    callId: NotRequired[str]
    by: NotRequired[str]
    data: dict[str, Any]


class CancelTurnOptions(TypedDict):
    reason: NotRequired[str | None]


class CancelTurnAnswer(TypedDict):
    pass


class ClaimCallOptions(TypedDict):
    requested_by: NotRequired[str | None]
    """Who acts, in place of the credential. It needs the delegate scope."""
    wait: NotRequired[int | None]
    """Seconds to wait for the claim. 30 by default."""
    known_status: NotRequired[str | None]
    """The answer comes early when the call begins to wait in any other status."""


class ClaimCallAnswerRun(TypedDict):
    state: Literal["run"]
    call: Call
    timeoutMs: float
    renewEveryMs: float


class ClaimCallAnswerWait(TypedDict):
    state: Literal["wait"]
    call: NotRequired[Call]
    notice: NotRequired[str]


class ClaimCallAnswerLapsed(TypedDict):
    state: Literal["lapsed"]
    call: Call


class ClaimCallAnswerDoneError(TypedDict):
    code: str
    message: str
    ran: bool | Literal["unknown"]


class ClaimCallAnswerDone(TypedDict):
    state: Literal["done"]
    call: NotRequired[Call]
    value: NotRequired[Any]
    """The whole stored result of a call that completed."""
    error: NotRequired[ClaimCallAnswerDoneError]


class RenewClaimOptions(TypedDict):
    requested_by: NotRequired[str | None]
    """Who acts, in place of the credential. It needs the delegate scope."""


class RenewClaimAnswer(TypedDict):
    lease: Literal["held", "ending", "lost"]


class ReportCallOutcomeReturned(TypedDict):
    type: Literal["returned"]
    value: NotRequired[Any]


class ReportCallOutcomeThrew(TypedDict):
    type: Literal["threw"]
    message: str


class ReportCallOutcomeFailed(TypedDict):
    type: Literal["failed"]
    message: str
    ran: bool | Literal["unknown"]
    code: NotRequired[Literal["forbidden", "stale", "invalid_input", "tool_failed", "timeout"]]


class ReportCallOutcomeUnknown(TypedDict):
    type: Literal["unknown"]
    message: str
    cause: NotRequired[Literal["timeout", "cancel"]]


class ReportCallOutcomeStopped(TypedDict):
    type: Literal["stopped"]
    message: str
    cause: Literal["timeout", "cancel"]


class ReportCallOutcomeUnstarted(TypedDict):
    type: Literal["unstarted"]
    withdraw: NotRequired[bool]


class ReportCallOptions(TypedDict):
    requested_by: NotRequired[str | None]
    """Who acts, in place of the credential. It needs the delegate scope."""
    wait: NotRequired[int | None]
    """Seconds to wait for a worker to record it. 5 by default."""


class ReportCallAnswerWait(TypedDict):
    state: Literal["wait"]
    call: NotRequired[Call]
    notice: NotRequired[str]


class ReportCallAnswerDoneError(TypedDict):
    code: str
    message: str
    ran: bool | Literal["unknown"]


class ReportCallAnswerDone(TypedDict):
    state: Literal["done"]
    call: NotRequired[Call]
    value: NotRequired[Any]
    """The whole stored result of a call that completed."""
    error: NotRequired[ReportCallAnswerDoneError]


ApproveRemember = TypedDict("ApproveRemember", {"scope": NotRequired[Literal["conversation", "agent", "tenant"]], "for": NotRequired[float | str]})


class ApproveOptions(TypedDict):
    reason: NotRequired[str | None]
    """The model is told the reason for a rejection, and may repeat it to its user."""
    note: NotRequired[str | None]
    """For the record and for other approvers. No model or chat is given it."""
    edited_input: NotRequired[Any]
    """The whole input, which runs in place of the model's."""
    edited_from: NotRequired[Literal["givenInput"] | None]
    """Says that the edit starts from the call's givenInput. Needed where the tool's schema changed a value."""
    shown_reason: NotRequired[str | None]
    """The call's reason as it was shown, or ''. The approval is refused if the reason has changed."""
    shown_messages: NotRequired[int | None]
    """The call's saidSince.count as it was shown, or 0. The approval is refused if the user has said more."""
    at: NotRequired[str | datetime | None]
    """From 1970 on."""
    remember: NotRequired[bool | Literal["conversation", "agent", "tenant"] | ApproveRemember | None]
    """Makes the decision stand for later calls too."""
    by: NotRequired[str | None]
    """Who acts, in place of the credential. It needs the delegate scope."""
    roles: NotRequired[Sequence[str] | None]
    """The roles of by. It needs by, and the delegate scope."""
    idempotency_key: NotRequired[str | None]


class Receipt(TypedDict):
    decisionId: str
    outcome: Literal["accepted", "queued", "refused"]
    reason: NotRequired[str]


RejectRemember = TypedDict("RejectRemember", {"scope": NotRequired[Literal["conversation", "agent", "tenant"]], "for": NotRequired[float | str]})


class RejectOptions(TypedDict):
    input_hash: NotRequired[str | None]
    """Of the input that was shown. The decision is refused if that is no longer the call's."""
    reason: NotRequired[str | None]
    """The model is told the reason for a rejection, and may repeat it to its user."""
    note: NotRequired[str | None]
    """For the record and for other approvers. No model or chat is given it."""
    remember: NotRequired[bool | Literal["conversation", "agent", "tenant"] | RejectRemember | None]
    """Makes the decision stand for later calls too."""
    by: NotRequired[str | None]
    """Who acts, in place of the credential. It needs the delegate scope."""
    roles: NotRequired[Sequence[str] | None]
    """The roles of by. It needs by, and the delegate scope."""
    idempotency_key: NotRequired[str | None]


class RescheduleOptions(TypedDict):
    input_hash: NotRequired[str | None]
    """Of the input that was shown. The decision is refused if that is no longer the call's."""
    reason: NotRequired[str | None]
    """The model is told the reason for a rejection, and may repeat it to its user."""
    note: NotRequired[str | None]
    """For the record and for other approvers. No model or chat is given it."""
    by: NotRequired[str | None]
    """Who acts, in place of the credential. It needs the delegate scope."""
    roles: NotRequired[Sequence[str] | None]
    """The roles of by. It needs by, and the delegate scope."""
    idempotency_key: NotRequired[str | None]


class AnswerOptions(TypedDict):
    input_hash: NotRequired[str | None]
    """Of the input that was shown. The decision is refused if that is no longer the call's."""
    reason: NotRequired[str | None]
    """The model is told the reason for a rejection, and may repeat it to its user."""
    note: NotRequired[str | None]
    """For the record and for other approvers. No model or chat is given it."""
    attempt: NotRequired[int | None]
    """The call's attempts when you read its question. Needed from its second question on."""
    by: NotRequired[str | None]
    """Who acts, in place of the credential. It needs the delegate scope."""
    roles: NotRequired[Sequence[str] | None]
    """The roles of by. It needs by, and the delegate scope."""
    idempotency_key: NotRequired[str | None]


class ResolveOptions(TypedDict):
    input_hash: NotRequired[str | None]
    """Of the input that was shown. The decision is refused if that is no longer the call's."""
    reason: NotRequired[str | None]
    """The model is told the reason for a rejection, and may repeat it to its user."""
    note: NotRequired[str | None]
    """For the record and for other approvers. No model or chat is given it."""
    result: NotRequired[Any]
    """What the model is told, if it happened."""
    overrule: NotRequired[bool | None]
    """Needed to say that it happened against the call's denials."""
    attempt: NotRequired[int | None]
    """The call's attempts when you looked into it. Needed from its second doubt on."""
    by: NotRequired[str | None]
    """Who acts, in place of the credential. It needs the delegate scope."""
    roles: NotRequired[Sequence[str] | None]
    """The roles of by. It needs by, and the delegate scope."""
    idempotency_key: NotRequired[str | None]


class SendCallbackOptions(TypedDict):
    payload: NotRequired[Any]
    """The tool is given it, once its schema has accepted it."""
    note: NotRequired[str | None]
    """For the record and for other approvers. No model or chat is given it."""
    by: NotRequired[str | None]
    """Who acts, in place of the credential. It needs the delegate scope."""


class FollowConversationOptions(TypedDict):
    after: NotRequired[str | None]
    """An event's cursor. Last-Event-ID wins over it."""


class ConversationEvent(TypedDict):
    cursor: str
    type: Literal["text", "reasoning", "arguments", "reset", "progress", "turn.requested", "turn.queued", "turn.started", "turn.held", "turn.routed", "turn.attached", "turn.ending", "turn.ended", "turn.retried", "turn.orphaned", "turn.revived", "turn.erased", "turn.pruned", "step.completed", "step.failed", "compaction.planned", "compaction.advanced", "compaction.completed", "call.awaiting-approval", "call.scheduled", "call.paused", "call.awaiting-answer", "call.in-doubt", "call.awaiting-callback", "call.ready", "call.running", "call.completed", "call.failed", "call.rejected", "call.expired", "call.cancelled", "call.requested", "call.ruled", "call.approved", "call.edited", "call.moved", "call.reminder", "call.escalated", "call.reconciled", "call.told", "call.conflict", "call.operation", "call.suspended", "call.saved", "call.restated", "call.unchecked", "call.voted", "call.called-back", "call.undoing", "call.undone", "call.backgrounded", "call.adopted", "call.reported", "turn.informed", "turn.hook-failed", "call.offered", "call.unclaimed", "call.wanted", "call.received", "limit.reached", "limit.cleared", "sub-agent.waiting", "sub-agent.continued", "decision.accepted", "decision.refused", "decision.revoked", "decision.forwarded", "conversation.appended", "conversation.imported", "conversation.forked", "conversation.cleared", "conversation.erased", "conversation.operation", "token.created", "token.revoked", "fleet.paused", "fleet.resumed", "fleet.moved", "fleet.released"]
    at: str
    callId: NotRequired[str]
    by: NotRequired[str]
    data: dict[str, Any]
    turnId: str


START_TURN: Route[StartTurnAnswer] = Route("POST /v1/turns")
LIST_TURNS: Route[TurnSummary] = Route("GET /v1/turns")
SUBMIT_CALL: Route[SubmitCallAnswer] = Route("POST /v1/calls")
LIST_WAITING_CALLS: Route[Call] = Route("GET /v1/calls")
GET_TURN: Route[Turn] = Route("GET /v1/turns/{turnId}")
LIST_CALLS_OF_TURN: Route[Call] = Route("GET /v1/turns/{turnId}/calls")
FOLLOW_TURN: Route[TurnEvent] = Route("GET /v1/turns/{turnId}/events")
CANCEL_TURN: Route[CancelTurnAnswer] = Route("POST /v1/turns/{turnId}/cancel")
CLAIM_CALL: Route[ClaimCallAnswerRun | ClaimCallAnswerWait | ClaimCallAnswerLapsed | ClaimCallAnswerDone] = Route("POST /v1/turns/{turnId}/claim")
RENEW_CLAIM: Route[RenewClaimAnswer] = Route("POST /v1/turns/{turnId}/renew")
REPORT_CALL: Route[ReportCallAnswerWait | ReportCallAnswerDone] = Route("POST /v1/turns/{turnId}/report")
GET_CALL: Route[Call] = Route("GET /v1/calls/{callId}")
APPROVE: Route[Receipt] = Route("POST /v1/calls/{callId}/approve")
REJECT: Route[Receipt] = Route("POST /v1/calls/{callId}/reject")
RESCHEDULE: Route[Receipt] = Route("POST /v1/calls/{callId}/reschedule")
ANSWER: Route[Receipt] = Route("POST /v1/calls/{callId}/answer")
RESOLVE: Route[Receipt] = Route("POST /v1/calls/{callId}/resolve")
SEND_CALLBACK: Route[Receipt] = Route("POST /v1/calls/{callId}/callback")
GET_RECEIPT: Route[Receipt] = Route("GET /v1/decisions/{decisionId}")
FOLLOW_CONVERSATION: Route[ConversationEvent] = Route("GET /v1/conversations/{conversationId}/events")

SENT_ONCE = {
    "POST /v1/turns/{turnId}/retry",
    "DELETE /v1/remembered/{rememberedId}",
    "POST /v1/pauses/resume",
    "POST /v1/holds/release",
    "POST /v1/deliveries/retry",
    "DELETE /v1/session",
}
