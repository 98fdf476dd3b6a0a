#import "/values.typ": *

== Learning from reward

The gated circuit's outputs are the logits of a policy $pi$ and a value $V$. Each update plays a batch of whole episodes from a zero state, and descends their mean of
$ sum_t [-A_t ln pi_t (a_t) + lambda A_t^2 - beta H(pi_t)], quad A_t = sum_(k >= 0) (gamma kappa)^k delta_(t+k), quad delta_t = R_t + gamma V_(t+1) - V_t. $
The actor's $A$ and the critic's target are held constant. $V$ is 0 after a terminal step, and is kept after a time limit. The paper's advantage has $kappa = 0$.
In a cognitive task, a choice made in time ends the trial, and a correct one earns 1.
The paper gives no criterion, so we fixed one before comparing the arms.
