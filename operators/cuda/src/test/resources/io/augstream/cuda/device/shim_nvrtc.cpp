// A stand-in for NVRTC, for machines without it: the shim's kernels are compiled already.
#include <stddef.h>

extern "C" {
int nvrtcCreateProgram(void** program) { return *program = program, 0; }
int nvrtcCompileProgram() { return 0; }
int nvrtcGetCUBINSize(void*, size_t* bytes) { return *bytes = 1, 0; }
int nvrtcGetCUBIN(void*, char* code) { return *code = 0; }
int nvrtcDestroyProgram() { return 0; }
}
