/** How one tool judged one answer. `broken` is neither: the answer did not run, or the tool could not judge it. */
export interface Outcome {
  status: 'accepted' | 'rejected' | 'broken';
  /** The step that rejected it or broke. */
  step?: string;
  message: string;
}
