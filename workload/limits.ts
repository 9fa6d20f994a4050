/** The most that one load generator sends: requests a second, and for how long. */
export const loadLimits = { rate: 500, seconds: 3600, stages: 20, waves: 100 };
