/** Apart from the contract, so that the preload script stays free of its schemas. */
export const REQUEST_CHANNEL = 'celadon:request';
export const EVENT_CHANNEL = 'celadon:event';
export const DROP_CHANNEL = 'celadon:drop';
