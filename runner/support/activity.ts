/** What a slow operation is doing now. With a `fraction` from 0 to 1, views draw a bar. */
export interface Activity {
  label: string;
  fraction?: number;
}

export type ReportActivity = (activity: Activity) => void;
