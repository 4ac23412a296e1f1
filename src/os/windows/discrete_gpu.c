// On a laptop with two GPUs, the driver gives the discrete one to a program that exports these
// variables. They have no effect in a DLL, so only the command links this file.
__declspec(dllexport) unsigned long NvOptimusEnablement = 1;
__declspec(dllexport) int AmdPowerXpressRequestHighPerformance = 1;
