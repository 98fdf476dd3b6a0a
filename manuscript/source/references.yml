pinglab:
  type: repository
  author: pinglab
  title: "Experiments exp022 (MNIST), exp023 (Turning the PING Loop On) and exp038 (Switching On the Inhibitory Loop)"
  url: https://github.com/eoinmurray/pinglab
mnist:
  type: misc
  author: ["LeCun, Yann", "Cortes, Corinna"]
  title: The MNIST database of handwritten digits
