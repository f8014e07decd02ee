"""What import-linter's contracts cannot say."""

from collections import Counter
from graphlib import TopologicalSorter

import grimp

GRAPH = grimp.build_graph("companion", cache_dir=None)


def test_no_import_leads_back_to_its_module_not_even_a_lazy_or_type_only_one():
    imports = {module: GRAPH.find_modules_directly_imported_by(module) for module in GRAPH.modules}
    assert set(TopologicalSorter(imports).static_order()) == GRAPH.modules


def test_no_folder_holds_more_than_two_dozen_modules():
    folders = Counter(module.rpartition(".")[0] for module in GRAPH.modules)
    assert {folder: size for folder, size in folders.items() if size > 24} == {}
