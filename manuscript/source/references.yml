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
  title: "Experiments exp022 (MNIST), exp023 (Turning the PING Loop On) and exp038 (Switching On the Inhibitory Loop)"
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
