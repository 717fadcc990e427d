import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

/**
 * For each system, its package managers in the order of preference, each with what installs Java and Maven.
 * Java 21 is the newest that our Neo4j supports.
 */
const COMMANDS: Partial<Record<NodeJS.Platform, Record<string, string>>> = {
  linux: {
    // Debian 12 has only Java 17, Debian 13 has no 17, and the default of Ubuntu 22.04 is 11.
    'apt-get':
      "sudo apt-get update && sudo apt-get satisfy 'openjdk-21-jre-headless | openjdk-17-jre-headless' maven",
    // Fedora drops older Javas early, and its Maven brings the current one.
    dnf5: 'sudo dnf5 install maven',
    dnf: 'sudo dnf install java-21-openjdk-headless maven',
    yum: 'sudo yum install java-17-openjdk-headless maven',
    zypper: 'sudo zypper install java-21-openjdk-headless maven',
    pacman: 'sudo pacman -S --needed jdk21-openjdk maven',
    apk: 'sudo apk add openjdk21-jre-headless maven',
  },
  darwin: {
    // Homebrew's own openjdk is not put where macOS looks for Java.
    brew: 'brew install --cask temurin@21 && brew install maven',
    port: 'sudo port install openjdk21-temurin maven3',
  },
  win32: {
    choco: 'choco install temurin21 maven',
    scoop: 'scoop bucket add java; scoop install temurin21-jdk maven',
    winget: 'winget install EclipseAdoptium.Temurin.21.JDK',
  },
};

interface System {
  platform: NodeJS.Platform;
  isRoot: boolean;
  has: (program: string) => boolean;
}

function isOnPath(program: string): boolean {
  const names = process.platform === 'win32' ? [`${program}.exe`, `${program}.cmd`] : [program];
  const folders = (process.env.PATH ?? '').split(delimiter).filter(Boolean);
  return folders.some((folder) => names.some((name) => existsSync(join(folder, name))));
}

function thisSystem(): System {
  return { platform: process.platform, isRoot: process.getuid?.() === 0, has: isOnPath };
}

/** Lines that say how to get Java and Maven here. There are none if no known package manager is on the PATH. */
export function installAdvice({ platform, isRoot, has }: System = thisSystem()): string[] {
  const [manager, command] = Object.entries(COMMANDS[platform] ?? {}).find(([name]) => has(name)) ?? [];
  if (command === undefined) return [];
  return [
    // A container that runs as root seldom has sudo.
    `Run: ${isRoot ? command.replaceAll('sudo ', '') : command}`,
    ...(manager === 'winget'
      ? ['winget has no Maven: get it from https://maven.apache.org/install.html']
      : []),
  ];
}
