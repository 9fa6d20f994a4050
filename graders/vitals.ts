/** One moment of the workload that a lab scales, as charts show it. A field is absent when it is unknown. */
export interface Vitals {
  t: number;
  /** Percent of the pods' CPU requests. */
  cpu?: number;
  cpuTarget?: number;
  desired?: number;
  ready?: number;
  max?: number;
  /** Requests a second that reach the pods. */
  load?: number;
}

/** The scale-down window, while it alone keeps the count up. */
export interface WindowCountdown {
  seconds: number;
  secondsLeft: number;
}
