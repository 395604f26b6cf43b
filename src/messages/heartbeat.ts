// One run can take minutes, and never gives the event loop a turn. So the engines say now and then how far it has got.

export const heartbeat: { listener?: (generation: number) => void } = {};
