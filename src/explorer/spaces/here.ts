// The page stays in one space for as long as it is loaded.

const [path = '', id = 'default'] = /^\/spaces\/([^/]+)/i.exec(location.pathname) ?? [];

/** What stands before every address in this space. It is empty where the address names none. */
export const SPACE_PATH = path;
export const SPACE_ID = id;
export const SPACE_API = `${SPACE_PATH}/graphql`;

export function spaceAddress(spaceId: string): string {
  return spaceId === 'default' ? '/' : `/spaces/${spaceId}/`;
}
