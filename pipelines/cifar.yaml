# CIFAR-10 with Cutout, as DeVries and Taylor train it. For CIFAR-100 they cut out 8, not 16.
#
# Departures:
# - The hole is the mean colour in whole levels, so within 0.005 of 0 once normalised.
steps:
  - random_crop: {size: 32, padding: 4}
  - random_horizontal_flip
  - cutout: {size: 16, fill: mean}

# The tensor stays in bytes, a quarter of the size; mean and std travel with it for the client.
# In levels they are (125.3, 123.0, 113.9) and (63.0, 62.1, 66.7).
output: {dtype: uint8, mean: [0.491373, 0.482353, 0.446667], std: [0.247059, 0.243529, 0.261569]}
