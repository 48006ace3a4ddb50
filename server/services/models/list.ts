import { type ModelInfo, modelIdSchema, modelInfoSchema } from "#lib/contracts/model.ts";
import type { DeclaredModel } from "#lib/contracts/provider.ts";
import type { Provider } from "../../engine/gateway/gateway.ts";
import type { ListedModel } from "../../engine/gateway/listing.ts";
import { type Context, requireReader } from "../context.ts";
import { mayUseUnpriced } from "../guard/spending.ts";
import { findProviders } from "../providers/find.ts";
import { findDeclaredModels } from "./declared.ts";
import { canCompete, catalogueFor, describeModel, splitModelId } from "./describe.ts";
import { cachedList, liveList } from "./live-list.ts";

const FRESH_SECONDS = 30;

/** Every model that can be picked for a battle, by id. */
export async function listModels(context: Context): Promise<ModelInfo[]> {
  requireReader(context);
  const [providers, declared] = await Promise.all([findProviders(context), findDeclaredModels(context)]);
  const usable = [...providers.values()].filter(({ problem }) => problem === null);
  const lists = await Promise.all(usable.map(({ provider }) => modelsOf(context, provider, declared)));
  const models = lists.flat().sort((a, b) => a.id.localeCompare(b.id, "en", { numeric: true }));
  return (await mayUseUnpriced(context)) ? models : models.filter(({ price }) => price !== null);
}

async function modelsOf(
  context: Context,
  provider: Provider,
  declared: ReadonlyMap<string, DeclaredModel>,
): Promise<ModelInfo[]> {
  // A page waits for a provider only the first time. After that the list is renewed behind it.
  const renewed = liveList(context, provider, FRESH_SECONDS);
  const { models } = cachedList(context, provider) ?? (await renewed);
  const catalogue = await catalogueFor(provider);
  const known: ListedModel[] =
    models ?? catalogue.names.map((name) => ({ name })).filter(({ name }) => catalogue.find(name));
  const listed = new Map(known.map((model) => [model.name, model]));

  const names = new Set(known.filter(canCompete).map(({ name }) => name));
  for (const { providerName, name } of [...declared.keys()].map(splitModelId)) {
    if (providerName === provider.name) names.add(name);
  }
  return [...names].flatMap((name) => {
    const id = `${provider.name}/${name}`;
    if (!modelIdSchema.safeParse(id).success) return [];
    const model = describeModel(provider, name, {
      settings: declared.get(id)?.settings,
      listed: listed.get(name),
      catalogue,
    });
    // Parsing keeps the public fields alone, and so drops the key.
    return [modelInfoSchema.parse(model)];
  });
}
