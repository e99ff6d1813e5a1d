// Written by `cargo codegen` from schema/. Do not edit.

export * from './errors.ts';
export * from './frames.ts';
export * from './tables.ts';
export * from './types.ts';
