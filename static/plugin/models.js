// The models that DSH offers.

/**
 * @param {import('./index.js').Context} ctx
 * @param {import('./fork.js').Selection} selection
 */
export async function describeModel(ctx, { provider, model }) {
  const { name, reasoning, inputModalities } = await ctx.get('llm').resolveModelInfo(provider, model);
  /** @type {{ id: string, name?: string }[]} */
  const efforts = reasoning?.efforts ?? [];
  return {
    provider,
    model,
    name: name ?? model,
    efforts: efforts.map(({ id }) => id),
    effortNames: Object.fromEntries(efforts.map((effort) => [effort.id, effort.name])),
    defaultEffort: reasoning?.defaultEffort,
    textOnly: inputModalities?.includes('image') === false,
  };
}

/**
 * @param {import('./index.js').Context} ctx
 * @param {import('./host.js').Host} host
 */
export function offerModels(ctx, host) {
  /** @param {{ id: string }} provider */
  async function modelsOf({ id: provider }) {
    /** @type {{ id: string }[]} */
    const models = await ctx.get('llm').listModels(provider);
    return Promise.all(models.map(({ id: model }) => describeModel(ctx, { provider, model })));
  }

  host.operations.describeModel = (selection) => describeModel(ctx, selection);
  host.operations.defaultModel = () => ctx.get('agentDefaultModel').currentSelection();
  // As in DSH's own picker, a provider that cannot list its models does not hide the others.
  host.operations.listModels = async () => {
    const lists = await Promise.allSettled(ctx.get('llm').listProviders().map(modelsOf));
    return lists.flatMap((list) => (list.status === 'fulfilled' ? list.value : []));
  };
}
