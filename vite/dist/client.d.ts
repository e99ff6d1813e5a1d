// The plugin puts the runtime in place of this module. Without the plugin it does nothing.
export {};
