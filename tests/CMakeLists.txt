find_package(Qt6 REQUIRED COMPONENTS Test)

cidrplan_sources(sources)
list(FILTER sources EXCLUDE REGEX "/tests/bench/")
# One executable, since linking is slow; each test class is still a test of its own.
add_executable(cidrplan_tests ${sources})
add_dependencies(cidrplan_tests cidrplan)
set_target_properties(cidrplan_tests PROPERTIES AUTOMOC ON)
target_compile_definitions(cidrplan_tests PRIVATE SOURCE_DIR="${PROJECT_SOURCE_DIR}" PROGRAM="$<TARGET_FILE:cidrplan>")
target_compile_options(cidrplan_tests PRIVATE -O0)
target_link_libraries(cidrplan_tests PRIVATE cidrplan_ui Qt6::Test)
target_precompile_headers(cidrplan_tests PRIVATE <QtWidgets> <QTest> <random> <span>)
add_custom_target(tests_moc DEPENDS cidrplan_tests_autogen)

list(FILTER sources INCLUDE REGEX "Test\\.cpp$")
foreach(source ${sources})
    get_filename_component(name ${source} NAME_WE)
    add_test(NAME ${name} COMMAND cidrplan_tests ${name})
endforeach()
set_tests_properties(RealKubeadmTest RealTalosTest SchemaTest PipelinesTest PROPERTIES
                     SKIP_REGULAR_EXPRESSION "SKIP +: [A-Za-z:]+::initTestCase")

file(GLOB benches CONFIGURE_DEPENDS bench/*.cpp)
add_executable(cidrplan_bench ${benches} support/KubectlOutput.cpp)
add_dependencies(cidrplan_bench cidrplan)
target_precompile_headers(cidrplan_bench PRIVATE <QtWidgets> <QTest> <random> <span>)
target_link_libraries(cidrplan_bench PRIVATE cidrplan_ui Qt6::Test)

add_executable(empty_window bench/start/EmptyWindow.cpp)
target_link_libraries(empty_window PRIVATE Qt6::Widgets)
add_library(quit_on_paint MODULE bench/start/QuitOnPaint.cpp)
set_target_properties(quit_on_paint PROPERTIES AUTOMOC ON LIBRARY_OUTPUT_DIRECTORY generic)
target_link_libraries(quit_on_paint PRIVATE Qt6::Gui)
add_dependencies(cidrplan_bench empty_window quit_on_paint)
