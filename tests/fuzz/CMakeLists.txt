add_executable(cidrplan_fuzz main.cpp Targets.cpp ../support/Dice.cpp)
target_link_libraries(cidrplan_fuzz PRIVATE cidrplan_core)
target_link_options(cidrplan_fuzz PRIVATE -fsanitize=fuzzer)
