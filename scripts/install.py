"""`pip install`, saying on one line what it is busy with. Its whole output is shown if it fails."""

import re
import subprocess
import sys

STAGES = {
    r"Collecting ([\w.-]+)": "fetching {}",
    r"Building wheels for": "building queens-tui",
    r"Installing collected packages": "unpacking and compiling them; this is the longest part",
}


def main() -> int:
    pip = [sys.executable, "-u", "-m", "pip", "install", "--disable-pip-version-check"]
    command = [*pip, "-c", "constraints.txt", *sys.argv[1:]]
    erase, end = ("\r\x1b[K", "") if sys.stderr.isatty() else ("", "\n")
    said = []
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, errors="replace"
    ) as process:
        for line in process.stdout or ():
            said.append(line)
            for pattern, stage in STAGES.items():
                if found := re.match(pattern, line):
                    print(f"{erase}  {stage.format(*found.groups())}", end=end, file=sys.stderr)
                    sys.stderr.flush()
    sys.stderr.write(erase + "".join(said if process.returncode else ()))
    return process.returncode


if __name__ == "__main__":
    sys.exit(main())
