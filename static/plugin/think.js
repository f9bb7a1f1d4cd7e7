export const THINK_TOOL = 'think';

const VARIABLE = 'dsh_retake_think_prompt';
const SECTION_ORDER = 150;

const definition = {
  name: THINK_TOOL,
  description: 'A scratchpad. Write your reasoning here before you answer or act. It changes nothing.',
  parameters: {
    type: 'object',
    properties: { thoughts: { type: 'string', description: 'Your reasoning, step by step.' } },
    required: ['thoughts'],
  },
  output: {
    schema: { type: 'string' },
    render: (/** @type {unknown} */ _args, /** @type {string} */ text) => [{ type: 'text', text }],
  },
  /** DSH checks nothing against a raw JSON Schema. @param {any} args */
  async execute(args) {
    if (typeof args?.thoughts !== 'string') throw new Error('`thoughts` must be a string');
    return 'Noted.';
  },
};

/**
 * Returns a function that sets the prompt which asks for the think tool. While that is '', there is no such tool.
 * @param {import('./index.js').Context} ctx
 * @param {import('./inspector.js').Report} report
 */
export function offerThinkTool(ctx, report) {
  let prompt = '';
  /** @type {import('./index.js').Context} */
  let services;
  /** @type {(() => void)[]} */
  let registered = [];

  function sync() {
    if (!prompt) {
      for (const dispose of registered.splice(0).reverse()) dispose();
      report('think');
    }
    if (!prompt || !services || registered.length > 0) return;
    try {
      const { tools, systemPrompt } = services;
      registered.push(tools.register(definition));
      // DSH does not look for {{…}} in a variable's value, so any prompt arrives as it was written.
      registered.push(systemPrompt.variable(VARIABLE, () => prompt));
      registered.push(
        systemPrompt.section({ name: 'dsh-retake:think', order: SECTION_ORDER, text: `{{${VARIABLE}}}` }),
      );
      report('think');
    } catch (/** @type {any} */ error) {
      report(
        'think',
        `the think tool cannot be offered (is dsh-llm-inspector still installed?): ${error.message}`,
      );
    }
  }

  ctx.inject(['tools', 'systemPrompt'], (/** @type {import('./index.js').Context} */ injected) => {
    services = injected;
    registered = []; // what the last services had ended with them
    sync();
    injected.effect(() => () => (services = undefined));
  });
  return (/** @type {string} */ text) => {
    prompt = text;
    sync();
  };
}
