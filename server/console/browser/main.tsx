import { render } from 'preact';
import { App } from './app.js';
import { applyTheme } from './preferences.js';

applyTheme();
render(<App />, document.body);
