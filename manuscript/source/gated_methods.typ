#import "/values.typ": *

== The gated circuit

The state $x$ of the recurrent units gives rates $r = phi(x)$, and follows Euler steps of size $alpha = Delta t slash tau$,
$ x <- x + alpha (-x + Gamma + W_"in" u + b + sqrt(2 slash alpha) sigma xi), quad h = g(B phi(A r)), $
from $x = 0$, where $xi$ is standard normal and the output is linear in $r$.
Additive coupling has $Gamma = W r + h$ with $g$ the identity. Multiplicative coupling has $Gamma = (W dot.o h h^top) r$.
The arms of a seed share their initial weights, trials and noise.
