// DSH supplies this module when it loads the plugin.
declare module '@deepseek-ai/schemastery' {
  export interface Schema {
    default(value: unknown): Schema;
    description(text: string): Schema;
    role(name: string): Schema;
    min(value: number): Schema;
    max(value: number): Schema;
    /** Can be changed while the plugin runs. */
    volatile(): Schema;
  }
  const schemas: {
    string(): Schema;
    natural(): Schema;
    boolean(): Schema;
    union(choices: string[]): Schema;
    object(fields: Record<string, Schema>): Schema;
  };
  export default schemas;
}

declare module '*.css' {
  const text: string;
  export default text;
}
