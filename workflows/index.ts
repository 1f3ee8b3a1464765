export { refuseOtherWorkflow as default } from './other-workflow.js';
export { countersignTools } from './tool-list.js';
export { countersignTurn } from './turn.js';
