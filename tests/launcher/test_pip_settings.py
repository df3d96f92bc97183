from knn_helpers.support.pip_settings import read_pip_settings, uv_options, uv_variables


def test_a_variable_overrides_the_install_section_which_overrides_the_global_one():
    listing = """\
:env:.cert='env.pem'
download.proxy='not for installing'
global.cert='global.pem'
global.index-url='https://global'
global.trusted-host='\\na\\nb'
install.cert='install.pem'
install.index-url='https://install?a=b'
"""
    expected = {"cert": "env.pem", "index-url": "https://install?a=b", "trusted-host": "\na\nb"}
    assert read_pip_settings(listing) == expected


def test_lists_folders_and_numbers_are_written_as_uv_reads_them(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "wheels").mkdir()
    pip = {"find-links": "wheels gone\nhttps://a", "trusted-host": "\na\nb", "timeout": "60.0"}
    assert uv_variables(pip, {"REQUESTS_CA_BUNDLE": "wheels"}) == {
        "UV_FIND_LINKS": "wheels,https://a",
        "UV_INSECURE_HOST": "a b",
        "UV_HTTP_TIMEOUT": "60",
        "SSL_CERT_DIR": "wheels",
        "UV_INDEX_STRATEGY": "unsafe-best-match",
        "UV_SYSTEM_CERTS": "true",
    }
    assert [uv_options({"no-index": word}) for word in ("True", "0")] == [["--no-index"], []]
