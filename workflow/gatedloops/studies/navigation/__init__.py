"""The entorhinal-hippocampal circuit: Fig. 7 and ED 9 of Zhang et al."""
