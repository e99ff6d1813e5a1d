// The formulas as the service declares them, written apart from the product's table so that each checks the other.
import { demand, demandOnly, failure, fiber, type Reply } from './replies.ts';

type Input = Record<string, unknown>;

/** Each function's parameters, as `name`, `name:type` or `name:choice|choice`; `*` marks the required. */
export const FORMULAS: Record<string, Record<string, string>> = {
  'web-search': { web_search: 'query* classes:array' },
  convert: { convert: 'value*:number from_unit* to_unit*' },
  date: {
    date: 'operation*:time|convert|between|add|subtract date date1 date2 days:integer zone from_zone to_zone format',
  },
  base64: { base64_encode: 'data* encoding', base64_decode: 'data* encoding' },
  'random-choice': {
    random_choice:
      'candidates*:array count:integer replace:boolean weights:array seed:integer format:simple|detailed|json',
  },
  memory: { memory: 'action*:store|retrieve|delete|list key data:object prefix ttl:integer' },
  fetch: { fetch: 'url* max_length:integer start_index:integer raw:boolean' },
  rethink: { rethink: 'thought*' },
  mew: { mew_generator: 'mood:happy|sleepy|hungry|playful|grumpy' },
  excel: Object.fromEntries(
    Object.entries({
      read_file: '',
      list_sheets: '',
      describe: '',
      inspect: '',
      head: 'n:integer',
      count: 'column',
      sum: 'column*',
      groupby: 'by* agg*:object limit:integer',
      orderby: 'by* desc:boolean limit:integer',
      filter: 'query* limit:integer',
      value_counts: 'column* top_n:integer',
      correlation: 'method',
      select: 'columns*',
      distinct: 'columns*',
      sample: 'n:integer frac:number random_state:integer replace:boolean',
      add_column: 'column_name* expression*',
      pipe: 'operations*:array debug:boolean',
    }).map(([name, more]) => [name, `file_id* sheet_name ${more}`.trim()]),
  ),
};

function schemaOf(signature: string) {
  const properties: Record<string, { type: string; enum?: string[] }> = {};
  const required = [];
  for (const [, name = '', star, type = 'string'] of signature.matchAll(/(\w+)(\*)?(?::(\S+))?/g)) {
    properties[name] = type.includes('|') ? { type: 'string', enum: type.split('|') } : { type };
    if (star) required.push(name);
  }
  return { type: 'object', properties, required };
}

export class Formulas {
  offered = structuredClone(FORMULAS);
  files = new Map<string, string>();
  /** The result of each search that was run, and so billed. */
  envelopes: { query: string; envelope: string }[] = [];
  private memory = new Map<unknown, unknown>();

  answer(formula: string, body?: Input): Reply {
    const offered = this.offered[formula];
    if (!offered) return failure(404, 'resource_not_found_error', 'formula not found');
    if (body) return this.run(formula, offered, body);
    const functions = Object.entries(offered).map(([name, signature]) => ({ name, parameters: schemaOf(signature) }));
    const plugin = { type: '_plugin', _plugin: { name: formula, functions } };
    const tools = formula === 'excel' ? [plugin] : functions.map((entry) => ({ type: 'function', function: entry }));
    return { body: { object: 'list', tools } };
  }

  private run(formula: string, offered: Record<string, string>, body: Input): Reply {
    demandOnly(body, ['name', 'arguments']);
    demand(typeof body.arguments === 'string', 'arguments must be a string');
    const prefix = formula === 'excel' ? 'excel.' : '';
    const [, signature] = Object.entries(offered).find(([name]) => prefix + name === body.name) ?? [];
    demand(signature, 'no matching lambda found');
    const input = JSON.parse(body.arguments) as Input;
    const { properties, required } = schemaOf(signature);
    demandOnly(input, Object.keys(properties));
    for (const name of required) demand(name in input, `${name} is required`);
    if (formula !== 'web-search')
      return fiber({ input: body.arguments, output: this.output(String(body.name), input) });
    const envelope = `----MOONSHOT ENCRYPTED BEGIN----\n${crypto.randomUUID()}+/= \n----MOONSHOT ENCRYPTED END----\n`;
    this.envelopes.push({ query: String(input.query), envelope });
    return fiber({ input: body.arguments, encrypted_output: envelope });
  }

  private output(name: string, input: Input): string {
    switch (name) {
      case 'convert':
        return `${input.value} °F = ${(((Number(input.value) - 32) * 5) / 9).toFixed(2)} °C`;
      case 'date':
        return `${(Date.parse(String(input.date2)) - Date.parse(String(input.date1))) / 86_400_000} days`;
      case 'base64_encode':
        return Buffer.from(String(input.data)).toString('base64');
      case 'base64_decode':
        return Buffer.from(String(input.data), 'base64').toString();
      case 'random_choice':
        return String((input.candidates as string[])[0]);
      case 'memory':
        if (input.action === 'store') this.memory.set(input.key, input.data);
        if (input.action === 'delete') this.memory.delete(input.key);
        return JSON.stringify(this.memory.get(input.key) ?? {});
      case 'fetch':
        return `URL: ${input.url}\nTitle: Example Domain\n\nText.`;
      case 'rethink':
        return JSON.stringify({ thought: 'Noted.' });
      case 'mew_generator':
        return JSON.stringify({ sound: '喵', blessing: '好运', mood: input.mood ?? 'happy' });
      default:
        return this.sum(input);
    }
  }

  /** The form of a successful Excel output is not documented; this stands in for every function. */
  private sum({ file_id, column }: Input): string {
    const text = this.files.get(String(file_id));
    if (!text) return `ERROR: File ${file_id} is empty or not found`;
    const [header = [], ...rows] = text
      .trim()
      .split('\n')
      .map((line) => line.split(','));
    const index = header.indexOf(String(column));
    return index < 0 ? `ERROR: no column ${column}` : String(rows.reduce((sum, row) => sum + Number(row[index]), 0));
  }
}
