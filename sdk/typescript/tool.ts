// Offer tools to agents.

import type { Hints, Reply, ToolInfo } from 'scout:plugin/tool';
import { tracingFaults } from './faults.ts';
import { type Options, Refusal } from './refusal.ts';

/** One key of a tool's input, in JSON Schema's words. It is required unless it is `optional`. */
export type Field = { description: string; optional?: boolean } & (
  | { type: 'string'; enum?: readonly string[] }
  | { type: 'number' | 'integer' | 'boolean' }
  | { type: 'array'; items: { type: 'string' } }
);

interface Values {
  string: string;
  number: number;
  integer: number;
  boolean: boolean;
  array: string[];
}

type InputOf<Fields extends Record<string, Field>> = {
  [Key in keyof Fields]:
    Values[Fields[Key]['type']] | (Fields[Key]['optional'] extends true ? undefined : never);
};

export interface Tool<Fields extends Record<string, Field> = Record<string, Field>> {
  /** Up to 64 letters, digits, `_` and `-`. */
  name: string;
  description: string;
  input: Fields;
  /** What a client may assume about calling it. */
  hints?: Hints;
  /** Whether a call may outlast a client's patience, and is then rejoined. */
  takesLong?: boolean;
  /** Gives a JSON object, a text, or the bytes of a PNG. What it throws reaches the agent. */
  run(input: InputOf<Fields>, options: Options): object | string;
}

const IS_OF_TYPE: Record<keyof Values, (value: unknown) => boolean> = {
  string: (value) => typeof value === 'string',
  number: (value) => typeof value === 'number',
  integer: Number.isInteger,
  boolean: (value) => typeof value === 'boolean',
  array: (value) => Array.isArray(value) && value.every(IS_OF_TYPE.string),
};

/** Gives `run` the types that `input` describes. */
export function defineTool<const Fields extends Record<string, Field>>(tool: Tool<Fields>): Tool {
  return tool;
}

/** Export its result as `tool`. The tools share the plugin's grants. */
export function defineTools(...tools: Tool[]): object {
  return {
    describe: () => tools.map(describe),
    call(name: string, json: string, options: string): Reply {
      const tool = tools.find((one) => one.name === name);
      if (!tool) throw new Refusal(`no tool is named ${name}`);
      const input = checked(JSON.parse(json), tool);
      return replyOf(tracingFaults(() => tool.run(input, JSON.parse(options))));
    },
  };
}

function describe({ name, description, input, hints = {}, takesLong }: Tool): ToolInfo {
  const properties: Record<string, object> = {};
  const required = [];
  for (const [key, { optional, ...schema }] of Object.entries(input)) {
    properties[key] = schema;
    if (!optional) required.push(key);
  }
  const inputSchema = JSON.stringify({ type: 'object', properties, required });
  const extras = takesLong ? [{ name: 'takes-long', value: 'true' }] : [];
  return { name, description, inputSchema, hints, extras };
}

function checked(input: Record<string, unknown>, tool: Tool): InputOf<Tool['input']> {
  for (const [key, field] of Object.entries(tool.input)) {
    const value = (input[key] ??= undefined);
    if (value === undefined && field.optional) continue;
    const choices: readonly unknown[] | undefined = 'enum' in field ? field.enum : undefined;
    if (!IS_OF_TYPE[field.type](value) || choices?.includes(value) === false) {
      const wanted = choices ? `one of ${choices.join(', ')}` : `of type ${field.type}`;
      throw new Refusal(`bad input \`${key}\`: it must be ${wanted}`, field.description);
    }
  }
  return input as InputOf<Tool['input']>;
}

function replyOf(result: object | string): Reply {
  if (typeof result === 'string') return { tag: 'text', val: result };
  if (result instanceof Uint8Array) return { tag: 'png', val: result };
  const plain = (_key: string, value: unknown) =>
    typeof value === 'bigint' ? Number(value) : value;
  return { tag: 'json', val: JSON.stringify(result, plain) };
}
