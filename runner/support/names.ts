/** As Kubernetes wants a namespace's name. Step ids follow the same rule. */
export const namePattern = /^[a-z0-9]([a-z0-9-]{0,61}[a-z0-9])?$/;
