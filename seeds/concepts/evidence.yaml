id: evidence
name: Reading evidence
concepts:
  - { id: averages, name: Averages, description: 'Mean, median and spread.' }
  - { id: probability, name: Probability, description: How likely something is. }
  - { id: sampling, name: Sampling, description: What a few cases say about many. }
  - { id: correlation, name: Correlation, description: When two measures move together. }
  - { id: confounding, name: Confounding, description: A third cause behind two effects. }
  - {
      id: controlled-trials,
      name: Controlled trials,
      description: Comparing groups that differ in one thing.,
    }
  - { id: causal-inference, name: Causal inference, description: Telling what made what happen. }
  - { id: traffic-flow, name: Traffic flow, description: How journeys spread over a road network. }
  - { id: induced-demand, name: Induced demand, description: More road brings more traffic. }
edges:
  - { from: averages, to: correlation, type: prerequisite }
  - { from: averages, to: sampling, type: prerequisite }
  - { from: probability, to: sampling, type: prerequisite }
  - { from: correlation, to: confounding, type: prerequisite }
  - { from: sampling, to: controlled-trials, type: prerequisite }
  - { from: confounding, to: causal-inference, type: prerequisite }
  - { from: controlled-trials, to: causal-inference, type: prerequisite }
  - { from: induced-demand, to: traffic-flow, type: component_of }
  - { from: correlation, to: induced-demand, type: related_to }
bundles:
  judge-a-trial:
    required:
      - { concept: controlled-trials, minLevel: verified }
      - { concept: confounding, minLevel: inferred, minConfidence: 0.2 }
