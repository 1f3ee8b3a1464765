import { parse, serialize } from 'hono/utils/cookie';
import { HttpError } from '../errors.js';

/** A page of another origin cannot send it: that needs a preflight, which is never granted for it. */
const proofHeader = 'Countersign-Request';
const cookieName = 'countersign_session';

export function readSessionCookie(request: Request): string | undefined {
  const { name } = describeCookie(request);
  return parse(request.headers.get('cookie') ?? '', name)[name] || undefined;
}

/** Without a session, it clears the cookie. */
export function sessionCookie(request: Request, session?: { secret: string; expiresAt: string }): string {
  const { name, secure } = describeCookie(request);
  const maxAge = session === undefined ? 0 : Math.ceil((Date.parse(session.expiresAt) - Date.now()) / 1000);
  return serialize(name, session?.secret ?? '', { path: '/', httpOnly: true, sameSite: 'Strict', secure, maxAge });
}

/** SameSite alone would trust a sibling subdomain, and every other port of localhost. */
export function checkSameOrigin({ method, headers }: Request): void {
  if (method === 'GET' || method === 'HEAD') return;
  if (headers.has(proofHeader) && (headers.get('sec-fetch-site') ?? 'same-origin') === 'same-origin') return;
  const message = `A request that is signed in by a cookie must come from this origin, with the header "${proofHeader}: 1".`;
  throw new HttpError('forbidden', message);
}

// Browsers share cookies between ports, so two servers on one machine need two names.
function describeCookie({ url, headers }: Request): { name: string; secure: boolean } {
  const { protocol, port } = new URL(url);
  const secure = protocol === 'https:' || /^\s*https\b/i.test(headers.get('x-forwarded-proto') ?? '');
  return { secure, name: secure ? `__Host-${cookieName}` : port === '' ? cookieName : `${cookieName}_${port}` };
}
