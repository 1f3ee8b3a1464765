/** How long a request is held. Most clients give up after 60 s, and the server drops a socket that is quiet for 120. */
export const holdSeconds = { usual: 45, most: 100 };
