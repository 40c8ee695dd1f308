/** The tests of outages set this variable, so that they wait less. */
const PACE = Number(process.env.TICKPROOF_TEST_PACE) || 1;

/** How often clients and workers say that they are alive, and look for lost jobs. */
export const BEAT_MS = 1000 / PACE;
/** How long after its last word a worker is taken for dead, and its jobs go to others. */
export const LOCK_MS = 5000 / PACE;
/** The same for a client, whose jobs are then dropped. */
export const LEASE_MS = 15_000 / PACE;
/** How long a server may take over the first connection. */
export const CONNECT_MS = 6000;
/** A connection that is silent for this long while an answer is due is opened again. */
export const SILENCE_MS = 20_000;
/** How long tidying up may take when the server does not answer. */
export const CLOSE_MS = 2000;
