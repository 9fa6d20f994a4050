export interface SimSettings {
  target: number;
  minReplicas: number;
  startup: number;
  maxReplicas: number;
  window: number;
  signal: 'cpu' | 'queue';
  queueTarget: number;
  work: 'cpu' | 'queue';
  capacity: number;
  cpuLimit: number;
  backlogLimit: number;
  spike: number;
}

export type SettingKey = keyof SimSettings;

/** Any whole number in the range is allowed. `step` is how far one key press moves it. */
export type NumberSpec = { label: string; help: string; unit: string; min: number; max: number; step: number };
export type ChoiceSpec = { label: string; help: string; choices: readonly string[] };
export type SettingSpec = NumberSpec | ChoiceSpec;

const range = (min: number, max: number, step: number, unit = ''): Omit<NumberSpec, 'label' | 'help'> => ({
  min,
  max,
  step,
  unit,
});

export const settingSpecs: { [Key in SettingKey]: SimSettings[Key] extends number ? NumberSpec : ChoiceSpec } = {
  target: { label: 'CPU target', help: 'the use to aim for, as a share of the request', ...range(5, 100, 5, '%') },
  minReplicas: { label: 'Minimum replicas', help: 'the fewest pods that the HPA keeps', ...range(1, 50, 1) },
  startup: { label: 'Pod start-up', help: 'how long a new pod takes to be Ready', ...range(0, 300, 5, ' s') },
  maxReplicas: { label: 'Maximum replicas', help: 'the most pods that the HPA asks for', ...range(1, 50, 1) },
  window: { label: 'Scale-down window', help: 'how long a high recommendation holds', ...range(0, 900, 30, ' s') },
  signal: { label: 'Scale on', help: 'CPU use, or queue length as an External metric', choices: ['cpu', 'queue'] },
  queueTarget: { label: 'Queue target', help: 'queue length per pod, when scaling on it', ...range(50, 2000, 50) },
  work: { label: 'Work bound by', help: 'cpu work computes; queue work mostly waits', choices: ['cpu', 'queue'] },
  capacity: { label: 'Pod capacity', help: 'what a pod serves within its CPU request', ...range(5, 200, 5, '/s') },
  cpuLimit: { label: 'CPU limit', help: 'the limit, as a share of the CPU request', ...range(100, 400, 25, '%') },
  backlogLimit: { label: 'Backlog limit', help: 'waiting requests past this are dropped', ...range(0, 200_000, 1000) },
  spike: { label: 'Spike', help: 'peak traffic, as a multiple of the usual', ...range(1, 10, 1, '×') },
};

export const settingKeys = Object.keys(settingSpecs) as SettingKey[];

/** An autoscaler that looks reasonable and loses requests in the spike. */
export const defaultSettings: SimSettings = {
  target: 80,
  minReplicas: 2,
  startup: 90,
  maxReplicas: 40,
  window: 300,
  signal: 'cpu',
  queueTarget: 200,
  work: 'cpu',
  capacity: 25,
  cpuLimit: 100,
  backlogLimit: 2000,
  spike: 4,
};

export interface SimResults {
  dropped: number;
  meanPods: number;
  finalBacklog: number;
  peakBacklog: number;
}

export type ResultKey = keyof SimResults;

export const resultSpecs: Record<ResultKey, { label: string }> = {
  dropped: { label: 'Dropped requests' },
  meanPods: { label: 'Mean pods' },
  finalBacklog: { label: 'Final backlog' },
  peakBacklog: { label: 'Peak backlog' },
};

export const resultKeys = Object.keys(resultSpecs) as ResultKey[];

function fixFor(key: SettingKey): string {
  const spec = settingSpecs[key];
  if ('choices' in spec) return `Choose ${spec.choices.join(' or ')}.`;
  return `Give a whole number from ${spec.min} to ${spec.max}, such as ${defaultSettings[key]}.`;
}

function parse(spec: SettingSpec, given: unknown): number | string | undefined {
  if (typeof given !== 'string' && typeof given !== 'number') return undefined;
  const text = String(given).trim().toLowerCase();
  if ('choices' in spec) return spec.choices.find((choice) => choice === text);
  const [, digits, unit] = /^(\d+) ?(\D*)$/.exec(text) ?? [];
  const value = Number(digits);
  return (!unit || unit === spec.unit.trim()) && value >= spec.min && value <= spec.max ? value : undefined;
}

/** Fills in the defaults. A number may come as text, with its unit. `nameOf` is what a problem calls a setting. */
export function resolveSettings(
  partial: Record<string, unknown>,
  nameOf: (key: SettingKey) => string = String,
): { settings: SimSettings } | { problems: string[] } {
  const settings = { ...defaultSettings };
  const problems: string[] = [];
  for (const [name, given] of Object.entries(partial)) {
    const key = settingKeys.find((known) => known === name);
    const value = key && parse(settingSpecs[key], given);
    if (!key) problems.push(`There is no setting ${name}. Choose from ${settingKeys.map(nameOf).join(', ')}.`);
    else if (value !== undefined) Object.assign(settings, { [key]: value });
    else problems.push(`${nameOf(key)} cannot be ${JSON.stringify(given)}. ${fixFor(key)}`);
  }
  const { minReplicas, maxReplicas } = settings;
  if (problems.length === 0 && minReplicas > maxReplicas) {
    const [min, max] = [nameOf('minReplicas'), nameOf('maxReplicas')];
    problems.push(`${min} (${minReplicas}) is above ${max} (${maxReplicas}). Lower the first or raise the second.`);
  }
  return problems.length > 0 ? { problems } : { settings };
}
