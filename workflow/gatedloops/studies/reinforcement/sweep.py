"""What a sweep can choose in reinforcement learning."""

from gatedloops.studies.arms import UPDATES, Arm, Measure, Outcome, require_one_of
from gatedloops.studies.design import Table
from gatedloops.studies.reinforcement.settings import Changes, Reinforcement, training
from gatedloops.training.couplings import CouplingName
from gatedloops.training.optimiser import Device


class AgentArm(Arm):
    """The four sections apply last, over those of the `environment`."""

    keys = ("environments",)

    environment: str = "cart_pole"
    coupling: CouplingName = "multiplicative"
    architecture: Changes | None = None
    objective: Changes | None = None
    optimiser: Changes | None = None
    goal: Changes | None = None

    def outcome(self, study: Reinforcement, device: Device) -> Outcome:
        require_one_of("environment", self.environment, study.environments)
        changes = self.model_dump(exclude={"environment", "coupling"}, exclude_unset=True)
        agent = study.agent(self.environment, changes)
        runs = [training(agent, self.coupling, seed, device, {}) for seed in study.seed_list]
        score = Measure("score", "Return" if agent.goal.measure == "return" else "Success (%)")
        return Outcome(Table("outcome", runs), [score if agent.goal.level is None else UPDATES])


ARM = AgentArm
