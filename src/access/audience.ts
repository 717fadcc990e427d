import { may, type Permission } from './permissions.js';
import type { Viewer } from './viewer.js';

/**
 * Those who would be given the same answer as its viewer was. Code runs the same way for two viewers until it asks
 * something about them, so this notes what was asked: whoever would also have said no to every question is included.
 */
export class Audience {
  /** Set once a question got a yes, or the viewer was simply looked at. Nobody else is then included. */
  isPersonal = false;
  private readonly personIds = new Set<string>();
  private readonly permissions = new Set<Permission>();

  get questionCount(): number {
    return this.personIds.size + this.permissions.size;
  }

  askIs(viewer: Viewer | undefined, personId: string): boolean {
    this.personIds.add(personId);
    return this.noted(viewer?.id === personId);
  }

  askMay(viewer: Viewer | undefined, permission: Permission): boolean {
    this.permissions.add(permission);
    return this.noted(may(viewer, permission));
  }

  includes(other: Viewer | undefined): boolean {
    if (this.isPersonal || (other && this.personIds.has(other.id))) return false;
    return ![...this.permissions].some((permission) => may(other, permission));
  }

  private noted(isYes: boolean): boolean {
    this.isPersonal ||= isYes;
    return isYes;
  }
}
