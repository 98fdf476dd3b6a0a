zhang:
  type: article
  author: [Zhang, Altrabulsi, Xu, Wimmer, Halassa, Chen]
  title: Multiplicative couplings facilitate rapid learning and information gating in recurrent neural networks
  date: 2025
  serial-number: {doi: 10.1101/2025.07.11.663676}
  parent: {type: periodical, title: bioRxiv}
pinglab:
  type: repository
  author: pinglab
  title: "Experiments exp022 (MNIST), exp023 (Turning the PING Loop On), exp038 (Switching On the Inhibitory Loop) and exp042"
  url: https://github.com/eoinmurray/pinglab
mnist:
  type: misc
  author: ["LeCun, Yann", "Cortes, Corinna"]
  title: The MNIST database of handwritten digits
norse:
  type: repository
  author: ["Pehle, Christian", "Pedersen, Jens Egholm"]
  title: "Norse: a deep learning library for spiking neural networks"
  url: https://github.com/norse/norse
diehl:
  type: article
  author: [Diehl, Cook]
  title: Unsupervised learning of digit recognition using spike-timing-dependent plasticity
  date: 2015
  parent: {type: periodical, title: Frontiers in Computational Neuroscience}
gymnasium:
  type: repository
  author: Farama Foundation
  title: Gymnasium
  url: https://github.com/Farama-Foundation/Gymnasium
imdb:
  type: article
  author: [Maas, Daly, Pham, Huang, Ng, Potts]
  title: Learning word vectors for sentiment analysis
  date: 2011
  parent: {type: proceedings, title: Proceedings of ACL}
trec:
  type: article
  author: [Li, Roth]
  title: Learning question classifiers
  date: 2002
  parent: {type: proceedings, title: Proceedings of COLING}
cifar:
  type: report
  author: Krizhevsky
  title: Learning multiple layers of features from tiny images
  date: 2009
word2vec:
  type: article
  author: [Mikolov, Sutskever, Chen, Corrado, Dean]
  title: Distributed representations of words and phrases and their compositionality
  date: 2013
  parent: {type: proceedings, title: Advances in Neural Information Processing Systems}
panichello:
  type: article
  author: [Panichello, Buschman]
  title: Shared mechanisms underlie the control of working memory and attention
  date: 2021
  parent: {type: periodical, title: Nature}
piwek:
  type: article
  author: [Piwek, Stokes, Summerfield]
  title: A recurrent neural network model of prefrontal brain activity during a working memory task
  date: 2023
  parent: {type: periodical, title: PLOS Computational Biology}
song:
  type: article
  author: [Song, Yang, Wang]
  title: Reward-based training of recurrent neural networks for cognitive and value-based tasks
  date: 2017
  parent: {type: periodical, title: eLife}
neurogym:
  type: repository
  author: NeuroGym contributors
  title: NeuroGym
  url: https://github.com/neurogym/neurogym
yang:
  type: article
  author: [Yang, Joglekar, Song, Newsome, Wang]
  title: Task representations in neural networks trained to perform many cognitive tasks
  date: 2019
  parent: {type: periodical, title: Nature Neuroscience}
mante:
  type: article
  author: [Mante, Sussillo, Shenoy, Newsome]
  title: Context-dependent computation by recurrent dynamics in prefrontal cortex
  date: 2013
  parent: {type: periodical, title: Nature}
aitken:
  type: article
  author: [Aitken, Mihalas]
  title: Neural population dynamics of computing with synaptic modulations
  date: 2023
  parent: {type: periodical, title: eLife}
adam:
  type: article
  author: [Kingma, Ba]
  title: "Adam: a method for stochastic optimization"
  date: 2015
  parent: {type: proceedings, title: International Conference on Learning Representations}
snakemake:
  type: article
  author: [Köster, Rahmann]
  title: "Snakemake: a scalable bioinformatics workflow engine"
  date: 2012
  parent: {type: periodical, title: Bioinformatics}
