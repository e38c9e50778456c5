apiVersion: cidrplan/v1
networks:
  - {name: "<b>x</b> & \"y\" 東京", ranges: [10.1.0.0/16], labels: {"<b>x</b> & \"y\" 東京": "<b>x</b> & \"y\" 東京"}}
  - {name: "a: b # c", ranges: [10.2.0.0/16], labels: {"a: b # c": "a: b # c"}}
  - {name: "it's", ranges: [10.3.0.0/16], labels: {"it's": "it's"}}
  - {name: "null", ranges: [10.4.0.0/16], labels: {"null": "null"}}
  - {name: "1.30", ranges: [10.5.0.0/16], labels: {"1.30": "1.30"}}
  - {name: "no", ranges: [10.6.0.0/16], labels: {"no": "no"}}
  - {name: "[x]", ranges: [10.7.0.0/16], labels: {"[x]": "[x]"}}
  - {name: "- y", ranges: [10.8.0.0/16], labels: {"- y": "- y"}}
  - {name: "two\nlines", ranges: [10.9.0.0/16], labels: {"two\nlines": "two\nlines"}}
  - {name: "a\\b", ranges: [10.10.0.0/16], labels: {"a\\b": "a\\b"}}
  - {name: "%1", ranges: [10.11.0.0/16], labels: {"%1": "%1"}}
  - {name: "*z", ranges: [10.12.0.0/16], labels: {"*z": "*z"}}
  - {name: "$(date) `id`", ranges: [10.13.0.0/16], labels: {"$(date) `id`": "$(date) `id`"}}
  - {name: "=SUM(A1)", ranges: [10.14.0.0/16], labels: {"=SUM(A1)": "=SUM(A1)"}}
  - {name: "😀\u202eabc", ranges: [10.15.0.0/16], labels: {"😀\u202eabc": "😀\u202eabc"}}
clusters:
  - name: "<b>x</b> & \"y\" 東京"
    notes: "<b>x</b> & \"y\" 東京"
  - name: "a: b # c"
    notes: "a: b # c"
  - name: "it's"
    notes: "it's"
links:
  - {name: "$(date) `id`", kind: translated, clusters: ["<b>x</b> & \"y\" 東京", "a: b # c", "it's"]}
