export function setUpApi(): void {}
