#include "targets.h"

#include "report.h"

#include <fstream>
#include <sstream>

std::map<std::string, Targets> read_targets()
{
    std::string path = std::string(program_folder()) + "/targets.tsv", line;
    std::ifstream file(path);
    if (!std::getline(file, line))
        fail("cannot read %s", path.c_str());
    std::map<std::string, Targets> rows;
    while (std::getline(file, line)) {
        std::istringstream fields(line);
        std::string name;
        std::getline(fields, name, '\t');
        for (double &target : rows[name])
            fields >> target;
        if (!fields)
            fail("%s: \"%s\" needs %zu targets", path.c_str(), name.c_str(), std::size(POWERS));
    }
    return rows;
}
