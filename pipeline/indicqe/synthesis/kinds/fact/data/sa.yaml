# Model-written. en.yaml describes the format.
negation:
  pattern: <(?:न|नास्ति|नैव|नासीत्|मा)>
  endings: <अस्ति/<नास्ति <आसीत्/<नासीत्
  add:
    - ['<(?!अस्ति|आसीत्)\w+(?:ति|न्ते|ते|वान्|वन्तः)¶', 'न \g<0>']
  remove:
    - ['<(?:न|नैव) (?!केवल)(?=\w)', '']
