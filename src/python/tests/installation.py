"""The packaged daemon, reading the simulator."""

import json
import uuid
from urllib.request import ProxyHandler, Request, build_opener

from rig import TIMEOUT, Process, Topic, free_port, provided, until

WORKER_TOKEN, OPERATOR_TOKEN = "w" * 32, "o" * 32
TABLE = "ml.features.customer_daily"


class Installation:
    """Each job has a trigger of its own name unless it names one, and each trigger fires as the daemon starts."""

    def __init__(self, folder, jobs, triggers=None, tables=None):
        self._folder = folder
        self._launcher = provided("LANDED_TEST_LAUNCHER")
        self._processes = []
        self.topic = Topic(f"test-{uuid.uuid4().hex}").create()
        self._tables = tables or [{"name": TABLE, "filled": True}]
        self.port = port = free_port()
        self.url = f"http://127.0.0.1:{port}"
        self.environment = {"LANDED_URL": self.url, "LANDED_TOKEN": WORKER_TOKEN}
        jobs = {name: {"triggers": [name]} | job for name, job in jobs.items()}
        triggers = triggers or {trigger: {"tables": [TABLE]} for job in jobs.values() for trigger in job["triggers"]}
        self._configuration = {
            "poll": {"interval": "500ms", "mode": "fixed"},
            "store": {"url": f"jdbc:sqlite:{folder}/landed.db"},
            "kafka": {"bootstrap.servers": self.topic.servers},
            "http": {
                "port": int(port),
                "tokens": {
                    "trainer": {"secret": WORKER_TOKEN, "role": "worker"},
                    "oncall": {"secret": OPERATOR_TOKEN, "role": "operator"},
                },
            },
            "triggers": triggers,
            "subscribers": {"bus": {"events": ["landed", "runs"], "kafka": {"topic": self.topic.name}}},
            "jobs": jobs,
        }

    def __enter__(self):
        try:
            (self._folder / "scenario.yaml").write_text(json.dumps({"tables": self._tables}))
            simulator = self._spawn("simulate", self._folder / "scenario.yaml", "--json")
            self.simulator = json.loads(simulator.reports(r'(\{"url".*\})\n'))
            url = self.simulator["url"]
            snowflake = {"url": url, "account": "simulated", "user": "LANDED", "token": "simulated"}
            (self._folder / "landed.yaml").write_text(json.dumps(self._configuration | {"snowflake": snowflake}))
            self.start()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_):
        for process in self._processes:
            process.kill()
            print(process.output())

    def start(self):
        self._daemon = self._spawn("run", "-c", self._folder / "landed.yaml")
        self._daemon.says(self.url)

    def kill(self):
        self._daemon.kill()

    def _spawn(self, *words):
        log = self._folder / f"landed-{len(self._processes)}.log"
        self._processes.append(Process([self._launcher, *words], log, {}))
        return self._processes[-1]

    def call(self, path, **body):
        headers = {"Authorization": f"Bearer {OPERATOR_TOKEN}", "Content-Type": "application/json"}
        request = Request(f"{self.url}/api/v1/{path}", json.dumps(body).encode() if body else None, headers)
        with build_opener(ProxyHandler({})).open(request, timeout=TIMEOUT) as response:
            return json.load(response)

    def play(self, step, **keys):
        body = json.dumps({"do": step} | keys).encode()
        build_opener(ProxyHandler({})).open(self.simulator["control"], body, TIMEOUT).close()

    def logins(self):
        with build_opener(ProxyHandler({})).open(f"{self.simulator['control']}/logins", timeout=TIMEOUT) as response:
            return json.load(response)

    def runs(self, job, *states):
        """The job's runs, oldest first, once they are in those states."""

        def listed():
            runs = self.call(f"runs?job={job}")["runs"][::-1]
            return runs if tuple(run["state"] for run in runs) == states else None

        return until(listed)

    def run(self, job, state):
        """The job's newest run, once it is in that state."""
        return until(lambda: [run for run in self.call(f"runs?job={job}")["runs"][:1] if run["state"] == state])[0]
