export const all = (selector: string): HTMLElement[] => [...document.querySelectorAll<HTMLElement>(selector)];
export const byId = (id: string): HTMLElement | null => document.getElementById(id);
