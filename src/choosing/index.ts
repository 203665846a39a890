export function setUpChoosing(): void {}
