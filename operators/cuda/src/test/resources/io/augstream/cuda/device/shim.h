// What the shim's driver knows of its kernels.
#pragma once

struct Kernel {
  const char* name;
  int jobBytes;
  // Runs every thread of one job.
  void (*run)(const void* job);
};

int enrol(Kernel kernel);
