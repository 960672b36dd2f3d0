// The server writes settings.js: see factcheck/ui/settings.py.

// biome-ignore lint/suspicious/noExplicitAny: its shape is declared in Python
declare const settings: Record<string, any>;
export default settings;
