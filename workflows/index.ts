export { countersignTurn } from './turn.js';
