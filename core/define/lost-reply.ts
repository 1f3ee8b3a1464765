import { isObject } from '../base/json.js';
import { OutcomeUnknown, ToolError } from './tool-errors.js';

/**
 * What one error says of its request. A `vague` error counts as a lost reply, unless its causes show that the request
 * was never sent.
 */
type Sign = 'lost' | 'vague' | 'unsent' | undefined;
type Fields = Record<string, unknown>;

const maxErrors = 100;
const maxMessageCharacters = 1000;

/** Where clients keep the error beneath their own: Stripe in `detail`, the AI SDK in `errors`, Sequelize in `original`. */
const causeFields = ['cause', 'errors', 'detail', 'original', 'originalError', 'driverError'];

const anyOf = (...patterns: RegExp[]): RegExp => new RegExp(patterns.map(({ source }) => source).join('|'), 'i');

const unsentCode = anyOf(
  /^(ECONNREFUSED|ENOTFOUND|EAI_AGAIN|UND_ERR_CONNECT_TIMEOUT|UND_ERR_INVALID_ARG|CONNECT_TIMEOUT)$/,
  /^(CERT_|ERR_TLS_CERT_|UNABLE_TO_(GET|VERIFY)_)|SELF_SIGNED_CERT|^ERR_SSL_WRONG_VERSION_NUMBER$/,
  // Prisma could not reach its server, or had no connection to spare.
  /^(P1001|P1002|P2024)$/,
);
// A `ModelError` is from an agentic tool's question to its model, which changes nothing.
const unsentName = /^(ModelError|MongoServerSelectionError|MongoWaitQueueTimeoutError|ConnectionTimeoutError)$/;
const unsentMessage = anyOf(
  /\b(connect E[A-Z]+|getaddrinfo E[A-Z_]+|ECONNREFUSED|ENOTFOUND)\b|^(bad port|unknown scheme)$/,
  /before secure TLS connection was established|did not establish a connection|connect timeout/,
  /No connection established|Name resolution failed|terminated due to connection timeout/,
);

const lostCode = anyOf(
  /^(ECONNRESET|ECONNABORTED|EPIPE|E(SOCKET)?TIMEDOUT|EHOSTUNREACH|ENETUNREACH|ENETDOWN|ENETRESET)$/,
  /^UND_ERR_(SOCKET|HEADERS_|BODY_TIMEOUT|ABORT|DESTROYED|RES_)|^HPE_/,
  /^ERR_(STREAM_PREMATURE_CLOSE|HTTP2_(STREAM|SESSION)_|CANCELED|READING_RESPONSE_STREAM)/,
  // mysql2, postgres.js and Prisma.
  /^(PROTOCOL_CONNECTION_LOST|PROTOCOL_SEQUENCE_TIMEOUT|CONNECTION_CLOSED|CONNECTION_DESTROYED|P1008|P1017)$/,
  // Postgres ended the session, perhaps just after a commit.
  /^(57P01|57P02|08006|08007)$/,
);
// Stripe says to take its own server errors as indeterminate. A write concern fails after the write is made.
const lostName =
  /^(AbortError|TimeoutError|StripeAPIError|MongoWriteConcernError|MongoOperationTimeoutError|MaxRetriesPerRequestError|SocketClosedUnexpectedlyError|SocketTimeoutError)$/;
const vagueName = /^(StripeConnectionError|APIConnection(Timeout)?Error|MongoNetwork(Timeout)?Error)$/;
// Some clients give nothing but words, and a tool often keeps only the words of the error that it caught.
const vagueMessage = anyOf(
  /fetch failed|(^|: )terminated$|socket hang up|other side closed|premature close|\b(ECONNRESET|EPIPE|ETIMEDOUT)\b/,
  /(operation was|stream has been) aborted|\btimed out\b|timeout of \d+ms exceeded|(^|: )(request )?timeout\.?$/,
  /Connection (terminated|lost|is closed|reset)|Query read timeout|^Network Error$/,
  /bad gateway|gateway time-?out|\b(HTTP|status|code|answered|returned|responded|with|failed|error)[:= (]+50[234]\b/,
  // gRPC, whose message begins with the number and name of its status.
  /\b(1 CANCELLED|4 DEADLINE_EXCEEDED|14 UNAVAILABLE): |Received RST_STREAM/,
);
/** What a gateway answers when it has given up on a server that may be at work. Some use 503 for that, and Cloudflare 52x. */
const gatewayStatuses: unknown[] = [502, 503, 504, 520, 524];

/**
 * Whether an error, or one of its causes, tells of a request that may have been served though no answer came. It is
 * false for a refusal, and for a request that was certainly never sent. It never throws.
 */
export function isLostReply(error: unknown): boolean {
  const seen = new Set<unknown>();
  const read = (value: unknown): Sign => {
    if (!isObject(value) || seen.has(value) || seen.size >= maxErrors) return undefined;
    seen.add(value);
    const own = readSign(value);
    if (own === 'lost' || own === 'unsent') return own;
    const causes = causeFields.flatMap((field) => value[field]).map(read);
    if (causes.includes('lost')) return 'lost';
    if (causes.includes('unsent')) return 'unsent';
    return own === 'vague' ? 'lost' : undefined;
  };
  try {
    return read(typeof error === 'string' ? { message: error } : error) === 'lost';
  } catch {
    return false;
  }
}

function readSign(error: Fields): Sign {
  if (error instanceof OutcomeUnknown) return 'lost';
  const code = String(error.code ?? error.errorCode);
  const names = [error.name, error.constructor?.name].map(String);
  // A tool that says whether it ran may be quoting anything, such as the output of a command.
  const isQuoting = error instanceof ToolError && (error.saysIfRan || !['tool_failed', 'timeout'].includes(error.code));
  const message = typeof error.message === 'string' && !isQuoting ? error.message.slice(0, maxMessageCharacters) : '';
  const { response, $metadata: aws } = error;
  const statuses = [error, response, aws]
    .filter(isObject)
    .flatMap(({ status, statusCode, httpStatusCode }) => [status, statusCode, httpStatusCode]);
  if (statuses.some((status) => gatewayStatuses.includes(status))) return 'lost';
  const isUnsent =
    unsentCode.test(code) ||
    error.syscall === 'connect' ||
    // got names the phase that timed out.
    /^(lookup|connect|secureConnect)$/.test(String(error.event)) ||
    names.some((name) => unsentName.test(name)) ||
    unsentMessage.test(message);
  // A client that tries again reports only its last try. A server that died serving the first refuses the rest.
  const wasRetried = /Request was retried \d/.test(message) || (isObject(aws) && Number(aws.attempts) > 1);
  const isVague = names.some((name) => vagueName.test(name)) || vagueMessage.test(message);
  if (wasRetried && (isUnsent || isVague)) return 'lost';
  // A message that quotes several errors says nothing certain about them all.
  if (isUnsent) return Array.isArray(error.errors) ? undefined : 'unsent';
  // A wrapper takes the code of the error within it, as axios does for each address that it could not connect to.
  return isVague || lostCode.test(code) || names.some((name) => lostName.test(name)) ? 'vague' : undefined;
}
