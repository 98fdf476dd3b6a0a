#import "/studies.typ": *

= Introduction

The cortex does not compute alone.
Its activity leaves for other structures and returns, and what such a loop contributes is hard to measure in an animal.
Models can answer by comparing a network that has the loop with one that lacks it.
That comparison rests on many small choices, such as the initial weights and the test of success, and so it is worth repeating with independent code.
We did this for two studies.

Zhang et al. @zhang, “the paper” below, take their loop from the thalamus, which has few connections within itself but exchanges signals with the cortex.
They model the cortex as a recurrent network, and the thalamus as a feedforward relay.
In most such models the returning signal is added to the network's input.
They propose that it multiplies the recurrent weights instead, as a _gate_ that opens some connections and closes others.
They report that this speeds learning two- to a hundredfold, lengthens memory, and reproduces activity seen in three brain circuits.

The pinglab project @pinglab studies a local loop, in which excitatory (E) cells recruit inhibitory (I) cells that then silence them for a few milliseconds.
This produces a rhythm of some tens of cycles a second, known as pyramidal-interneuron gamma (PING).
Its reports ask what the loop does to a network that has a task to perform.

Beyond repeating these studies, we ask one question of each.
Is it the gate that speeds learning, or only the weaker recurrence that comes with it?
Is it the timing of inhibition that matters, or only the firing rate that it sets?
