/**
 * The metric that was chosen, or else the one that suits the data, or else the first.
 * @param {[name: string, title: string][]} metrics
 * @param {{ setting: (name: string) => unknown }} chart
 */
export const metricOnShow = (metrics, chart) =>
  ["metric", "usualMetric"].flatMap((key) => metrics.filter(([name]) => name === chart.setting(key)))[0] ??
  metrics[0];
