// A stand-in for libcuda that runs kernels on the host. It is strict where a GPU may be lenient:
// a stream does nothing until it is synchronised, fresh memory holds garbage, and an access outside
// an allocation, a misaligned one, or undefined arithmetic poisons the context.
#include <link.h>
#include <pthread.h>
#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

#include <atomic>
#include <fstream>
#include <functional>
#include <mutex>
#include <string>
#include <vector>

#include "shim.h"

typedef unsigned long long Address;

namespace {
enum {
  INVALID_VALUE = 1, OUT_OF_MEMORY = 2, NO_DEVICE = 100, INVALID_DEVICE = 101,
  INVALID_CONTEXT = 201, NOT_FOUND = 500, ILLEGAL_ADDRESS = 700, ILLEGAL_INSTRUCTION = 715,
  MISALIGNED_ADDRESS = 716
};

// Each allocation starts a slot of its own, so that an address names its allocation.
const int SLOT_BITS = 31;
const int SLOTS = 1 << 14;
const Address BASE = (Address)mmap(nullptr, (Address)SLOTS << SLOT_BITS, PROT_NONE,
                                   MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
Address sizes[SLOTS];
int nextSlot;
std::mutex allocating;
std::atomic<Address> held, capacity{8ULL << 30};
std::atomic<int> poison;
std::atomic<long long> launches;
// A process whose command line holds this text is left only the host's own work, for timing that.
const bool IDLE = [] {
  const char* text = getenv("AUGSTREAM_SHIM_IDLE");
  std::string command;
  std::getline(std::ifstream("/proc/self/cmdline"), command);
  return text && command.find(text) != std::string::npos;
}();
// Making this file poisons the first process that sees it.
const char* const POISON_FILE = getenv("AUGSTREAM_SHIM_POISON_FILE");

struct Range {
  Address start, end;
  bool holds(Address at, Address bytes) const { return at >= start && at + bytes <= end; }
};
Range constants;
// Not thread_local, which would cost a call at each access: one kernel runs at a time.
std::mutex running;
Range stack;
jmp_buf escape;
const Kernel* current;
thread_local void* context;

struct Stream {
  std::vector<std::function<int()>> work;
};

std::vector<Kernel>& kernels() {
  static std::vector<Kernel> all;
  return all;
}

bool onDevice(Address at, Address bytes) {
  Address slot = (at - BASE) >> SLOT_BITS;
  return slot < SLOTS && at - BASE - (slot << SLOT_BITS) + bytes <= sizes[slot];
}

void check(Address at, Address bytes) {
  if (current && !onDevice(at, bytes) && !stack.holds(at, bytes) && !constants.holds(at, bytes)) {
    Address slot = (at - BASE + (1 << 20)) >> SLOT_BITS;
    fprintf(stderr, "%s: access of %llu bytes at %lld in an allocation of %llu\n", current->name,
            bytes, (long long)(at - BASE - (slot << SLOT_BITS)), slot < SLOTS ? sizes[slot] : 0);
    longjmp(escape, ILLEGAL_ADDRESS);
  }
}

int findConstants(dl_phdr_info* library, size_t, void*) {
  const ElfW(Phdr)* last = nullptr;
  for (int i = 0; i < library->dlpi_phnum; i++) {
    if (library->dlpi_phdr[i].p_type == PT_LOAD) last = &library->dlpi_phdr[i];
  }
  Range whole{library->dlpi_addr, last ? library->dlpi_addr + last->p_vaddr + last->p_memsz : 0};
  if (whole.holds((Address)&constants, 1)) constants = whole;
  return 0;
}

int run(const Kernel* kernel, Address table, unsigned jobs) {
  std::lock_guard<std::mutex> alone(running);
  Address top = (Address)__builtin_frame_address(0);
  stack = {top - (256 << 10), top};
  int fault = setjmp(escape);
  if (!fault) {
    current = kernel;
    for (Address job = jobs; job-- > 0;) kernel->run((void*)(table + job * kernel->jobBytes));
  }
  current = nullptr;
  return fault;
}

int state() { return poison ? (int)poison : context ? 0 : INVALID_CONTEXT; }

int enqueue(Stream* stream, Address at, Address bytes, std::function<int()> work) {
  if (state()) return state();
  if (!onDevice(at, bytes)) return INVALID_VALUE;
  if (!IDLE) stream->work.push_back(std::move(work));
  return 0;
}
}  // namespace

int enrol(Kernel kernel) {
  kernels().push_back(kernel);
  return 0;
}

extern "C" {
#define CHECKED(bytes)                                                \
  void __asan_load##bytes##_noabort(Address at) { check(at, bytes); } \
  void __asan_store##bytes##_noabort(Address at) { check(at, bytes); }
CHECKED(1) CHECKED(2) CHECKED(4) CHECKED(8) CHECKED(16)
void __asan_loadN_noabort(Address at, Address bytes) { check(at, bytes); }
void __asan_storeN_noabort(Address at, Address bytes) { check(at, bytes); }
void __asan_handle_no_return() {}
void __asan_before_dynamic_init(const char*) {}
void __asan_after_dynamic_init() {}
void __ubsan_handle_type_mismatch_v1(void*, Address at) {
  fprintf(stderr, "%s: misaligned access at %llx\n", current->name, at);
  longjmp(escape, MISALIGNED_ADDRESS);
}

// A GPU may give these another result than the host does.
#define UNDEFINED(what)                                    \
  void __ubsan_handle_##what(const Place* place) {         \
    fprintf(stderr, "%s:%u: " #what "\n", place->file, place->line); \
    longjmp(escape, ILLEGAL_INSTRUCTION);                  \
  }
struct Place {
  const char* file;
  unsigned line;
};
UNDEFINED(add_overflow) UNDEFINED(sub_overflow) UNDEFINED(mul_overflow) UNDEFINED(negate_overflow)
UNDEFINED(divrem_overflow) UNDEFINED(shift_out_of_bounds) UNDEFINED(float_cast_overflow)

// What tests ask and set.
void shimPoison(int error) { poison = error; }
void shimCapacity(Address bytes) { capacity = bytes; }
Address shimHeld() { return held; }
long long shimLaunches() { return launches; }

int cuInit(unsigned) {
  dl_iterate_phdr(findConstants, nullptr);
  const char* visible = getenv("CUDA_VISIBLE_DEVICES");
  return visible && !*visible ? NO_DEVICE : 0;
}
// The real NVRTC asks for this if a driver is loaded.
int cuGetExportTable() { return NOT_FOUND; }
int cuDriverGetVersion(int* version) { return *version = 13000, 0; }
int cuDeviceGetCount(int* count) { return *count = 2, 0; }
int cuDeviceGet(int* device, int ordinal) {
  return *device = ordinal, ordinal == 0 || ordinal == 1 ? 0 : INVALID_DEVICE;
}
// Compute capability 9.0: attribute 75 is the major number.
int cuDeviceGetAttribute(int* value, int attribute, int) { return *value = attribute == 75 ? 9 : 0, 0; }
int cuDevicePrimaryCtxRetain(void** made, int device) { return *made = &sizes[device], 0; }
int cuCtxSetCurrent(void* chosen) { return context = chosen, 0; }
int cuCtxSynchronize() { return state(); }
int cuModuleLoadData(void** module, const void*) { return *module = &kernels(), state(); }
int cuModuleGetFunction(const Kernel** function, void*, const char* name) {
  for (const Kernel& kernel : kernels()) {
    if (!strcmp(kernel.name, name)) return *function = &kernel, state();
  }
  return NOT_FOUND;
}
int shimJobBytes(const char* name) {
  const Kernel* kernel = nullptr;
  cuModuleGetFunction(&kernel, nullptr, name);
  return kernel ? kernel->jobBytes : -1;
}

int cuMemAlloc_v2(Address* made, Address bytes) {
  std::lock_guard<std::mutex> alone(allocating);
  if (state()) return state();
  if (bytes == 0) return INVALID_VALUE;
  if (held + bytes > capacity || bytes >> SLOT_BITS) return OUT_OF_MEMORY;
  for (int tried = 0; tried < SLOTS; tried++) {
    int slot = 1 + nextSlot++ % (SLOTS - 1);
    if (!sizes[slot]) {
      *made = BASE + ((Address)slot << SLOT_BITS);
      mprotect((void*)*made, bytes, PROT_READ | PROT_WRITE);
      if (!IDLE) memset((void*)*made, 0xA5, bytes);
      held += sizes[slot] = bytes;
      return 0;
    }
  }
  return OUT_OF_MEMORY;
}
int cuMemFree_v2(Address at) {
  std::lock_guard<std::mutex> alone(allocating);
  if (!onDevice(at, 1)) return INVALID_VALUE;
  Address& bytes = sizes[(at - BASE) >> SLOT_BITS];
  mmap((void*)at, bytes, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_FIXED, -1, 0);
  held -= bytes;
  bytes = 0;
  return state();
}
int cuMemHostAlloc(void** made, size_t bytes, unsigned) {
  if (!state()) *made = memset(malloc(bytes), IDLE ? 0 : 0x5A, bytes);
  return state();
}
int cuMemFreeHost(void* at) { return free(at), state(); }

int cuStreamCreate(Stream** made, unsigned) { return *made = new Stream, state(); }
int cuStreamDestroy_v2(Stream* stream) { return delete stream, state(); }
int cuStreamSynchronize(Stream* stream) {
  if (POISON_FILE && remove(POISON_FILE) == 0) poison = ILLEGAL_ADDRESS;
  for (auto& work : stream->work) {
    if (int fault = poison ? 0 : work()) poison = fault;
  }
  stream->work.clear();
  return state();
}
int cuMemcpyHtoDAsync_v2(Address to, const char* from, size_t bytes, Stream* stream) {
  // A GPU may read the bytes at any time until the stream is synchronised.
  return enqueue(stream, to, bytes, [=, early = std::string(from, IDLE ? 0 : bytes)] {
    memcpy((void*)to, from, bytes);
    if (!memcmp(from, early.data(), bytes)) return 0;
    fprintf(stderr, "pinned memory changed while it was being uploaded\n");
    return (int)ILLEGAL_ADDRESS;
  });
}
int cuMemcpyDtoHAsync_v2(void* to, Address from, size_t bytes, Stream* stream) {
  return enqueue(stream, from, bytes, [=] { return memcpy(to, (void*)from, bytes), 0; });
}
int cuMemsetD8Async(Address at, unsigned char value, size_t bytes, Stream* stream) {
  return enqueue(stream, at, bytes, [=] { return memset((void*)at, value, bytes), 0; });
}
int cuLaunchKernel(const Kernel* kernel, unsigned across, unsigned jobs, unsigned, unsigned threads,
                   unsigned, unsigned, unsigned, Stream* stream, Address** arguments, void**) {
  if (across == 0 || across >> 31 || jobs == 0 || jobs > 65535 || threads > 128) return INVALID_VALUE;
  launches++;
  Address table = *arguments[0];
  return enqueue(stream, table, (Address)jobs * kernel->jobBytes,
                 [=] { return run(kernel, table, jobs); });
}
}
