export interface GradedStep {
  id: string;
}
